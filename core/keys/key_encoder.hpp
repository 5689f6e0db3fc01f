#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "keys/key_options.hpp"
#include "keys/number.hpp"
#include "keys/text.hpp"
#include "table/fields.hpp"
#include "table/table.hpp"

namespace riffle {

// One key of a step, as it applies to one of the step's inputs.
struct KeyColumn {
  KeyOptions options;  // Its type is never Auto.
  size_t column = 0;
  bool keepsSpelling = false;  // Numbers are equal only when spelled alike: 05 is not 5.
  Reading reading = Reading::Unsettled;
  bool isReadingGiven = false;  // By the recipe, so values that contradict it are misfits.

  bool operator==(const KeyColumn&) const = default;
};

// A value that is not of its key's type.
struct Misfits {
  uint64_t count = 0;
  uint64_t firstLine = 0;
  std::string firstValue;
};

// Thrown at an ambiguous value while its key is Unsettled. Most columns hold none, and so never
// pay for reading ahead.
struct ReadingNeeded {
  size_t key;
};

// Thrown when an ambiguous value shares its column with values of the other reading.
struct ReadingsConflict {
  size_t key;
  std::string place;
  uint64_t line;
  std::string value;
};

// The value as a key sees it: trimmed, and empty if it is a spelling of "empty".
std::string_view keyValue(std::string_view value, const KeyOptions& options);

// Turns a row's key fields into bytes whose order is the order of the rows, and which are equal
// exactly when the keys are. Sort, merge, join, distinct and the order check all compare these.
//
//   value of key 1 | value of key 2 | ... | tie-breaks, if any | kEndOfKey
//
// No key is a prefix of another.
class KeyEncoder {
 public:
  struct Encoded {
    size_t primarySize = 0;  // The part before the tie-breaks.
    bool hasEmptyPart = false;
  };

  KeyEncoder(const Table& table, std::vector<KeyColumn> keys);

  Encoded append(const Row& row, ByteBuffer& out);

  // The row's key values for a message or a report: "Peru, 2020". Another thread may be appending.
  [[nodiscard]] std::string describe(std::string_view row) const;
  void describe(std::string_view row, ByteBuffer& out) const;

  [[nodiscard]] const Table& table() const { return *table_; }
  [[nodiscard]] const std::vector<KeyColumn>& keys() const { return keys_; }
  [[nodiscard]] std::vector<Misfits> misfits() const;  // For each key.

  // Call before each pass over the table.
  void forgetMisfits();

 private:
  struct Part {
    TextEncoder text;
    TieBreaks ties;
    Misfits misfits;
    bool sawAmbiguous = false;
    bool sawContrary = false;
  };

  // Each returns false, having appended nothing, if the value is not of its kind or is all ignored.
  bool appendValue(size_t key, std::string_view value, uint64_t line, ByteBuffer& out);
  bool appendText(size_t key, std::string_view value, ByteBuffer& out);
  bool appendDate(size_t key, std::string_view value, uint64_t line, ByteBuffer& out);
  bool appendNumber(size_t key, std::string_view value, uint64_t line, ByteBuffer& out);
  [[gnu::noinline]] bool appendAnyNumber(size_t key, std::string_view value, uint64_t line,
                                         ByteBuffer& out);
  [[gnu::noinline]] bool appendMisfit(size_t key, std::string_view value, uint64_t line,
                                      ByteBuffer& out);

  bool accepts(size_t key, Evidence evidence, std::string_view value, uint64_t line);
  [[gnu::noinline]] bool fitsReading(size_t key, Evidence evidence, std::string_view value,
                                     uint64_t line);
  void noteSpelling(size_t key, std::string_view value);
  void appendTieBreaks(ByteBuffer& out);

  const Table* table_;
  std::vector<KeyColumn> keys_;
  std::vector<Part> parts_;
  SplitRow split_;
  ByteBuffer unquoted_;
  mutable SplitRow describedSplit_;
  mutable ByteBuffer describedValue_;
  NumberParser numbers_;
  bool hasTies_ = false;  // Some part has a tie-break that is yet to be appended.
};

}  // namespace riffle
