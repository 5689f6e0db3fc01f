#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/typed/column_types.hpp"

namespace riffle::xlsx {

// Excel's day 25,569 is 1970-01-01, in the usual of its two date systems.
constexpr int64_t kSerialOf1970 = 25'569;
// Excel counts a 29 February 1900, so only from 1 March are its days the calendar's.
constexpr int64_t kFirstTrueSerial = 61;

// What a cell's format says its number means. How it is merely shown does not count.
class NumberFormat {
 public:
  NumberFormat() = default;
  explicit NumberFormat(std::string_view code);

  static NumberFormat builtIn(int64_t id);

  // `stored` is the number as the workbook spells it. What is no number stays text.
  // The result lives in `stored` or in `spelled`.
  typed::Cell read(std::string_view stored, bool counts1904, std::string& spelled) const;

 private:
  enum class Meaning : uint8_t { Number, Code, Date, Time, Duration };

  // Null if the number is no date or time.
  Kind readSerial(double serial, bool counts1904, std::string& spelled) const;
  [[nodiscard]] std::string padded(std::string_view digits) const;

  Meaning meaning_ = Meaning::Number;
  size_t scale_ = 0;
  std::string pattern_;  // Of a code: its text, with a control character for each digit.
};

}  // namespace riffle::xlsx
