#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.hpp"
#include "keys/key_options.hpp"

namespace riffle {

// An exact decimal of any length: whole.fraction × 10^exponent.
struct Number {
  std::string_view whole;
  std::string_view fraction;
  int64_t exponent = 0;
  bool isNegative = false;
  bool isPlain = false;  // Spelled the one shortest way: "-12.5", not "-012.50".
  Evidence evidence;
};

class NumberParser {
 public:
  // Reads trimmed text. An ambiguous number is read with a decimal point unless `reading` is
  // DecimalComma. The result's digits live in `text` or in the parser, until the next call.
  std::optional<Number> parse(std::string_view text, Reading reading = Reading::Unsettled);

 private:
  std::optional<Number> parseDressed(std::string_view text, Reading reading);
  bool readDigits(std::string_view body, char decimalMark, Number& number);

  std::string ungrouped_;
};

// Appends bytes that order as the numbers do. The first is between 0x02 and 0xFD, and no
// number's bytes are a prefix of another's.
void appendNumberKey(const Number& number, ByteBuffer& out);

}  // namespace riffle
