#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/bytes.hpp"
#include "keys/key_options.hpp"

namespace riffle {

// An instant. Without an offset, a time counts as UTC.
struct Date {
  int32_t day = 0;            // Since 1970-01-01.
  int32_t second = 0;         // Of that day.
  std::string_view fraction;  // Of that second: digits of the parsed text, less trailing zeros.
  Evidence evidence;
  char separator = 0;  // Set if day and month are numbers before the year: '/' in 1/2/2024.
  // True for spellings that are more often something else (20240315, 2024-03). They count as
  // dates only in a key that is known to hold dates.
  bool isDoubtful = false;
  bool mayBeCode = false;  // 1.2.10 is also a version, and 20-11-12 a sort code.
};

// Reads trimmed text. An ambiguous date is read day first unless `reading` is MonthFirst.
std::optional<Date> parseDate(std::string_view text, Reading reading = Reading::Unsettled);

// Appends bytes that order as the instants do. The first is between 0x02 and 0xFD, and no
// instant's bytes are a prefix of another's.
void appendDateKey(const Date& date, ByteBuffer& out);

}  // namespace riffle
