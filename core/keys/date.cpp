#include "keys/date.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <span>

#include "base/utf8.hpp"

namespace riffle {
namespace {

constexpr int32_t kSecondsInDay = 86'400;

constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                   "may",       "june",     "july",     "august",
                                                   "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> kWeekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                    "friday", "saturday", "sunday"};

std::optional<int32_t> dayNumber(int year, int month, int day) {
  if (month > 12 || day > 31) return std::nullopt;
  const std::chrono::year_month_day date{std::chrono::year(year),
                                         std::chrono::month(static_cast<unsigned>(month)),
                                         std::chrono::day(static_cast<unsigned>(day))};
  if (!date.ok()) return std::nullopt;
  return static_cast<int32_t>(std::chrono::sys_days(date).time_since_epoch().count());
}

// A run of digits. One that is too long for any part of a date keeps its size, not its value.
struct Digits {
  int value = 0;
  size_t size = 0;

  [[nodiscard]] bool isShort() const { return size == 1 || size == 2; }

  // Excel reads 00 to 29 as 2000 to 2029, and 30 to 99 as 1930 to 1999.
  [[nodiscard]] std::optional<int> asYear() const {
    if (size == 2) return value + (value < 30 ? 2000 : 1900);
    return size == 4 ? std::optional(value) : std::nullopt;
  }
};

class DateReader {
 public:
  DateReader(std::string_view text, Reading reading) : rest_(text), reading_(reading) {}

  // The text is what follows a day.
  std::optional<Date> readTimeOn(int32_t day) {
    date_.day = day;
    return readTime() ? std::optional(date_) : std::nullopt;
  }

  std::optional<Date> read() {
    if (!rest_.empty() && !isDigit(rest_.front()) && popName(kWeekdays) != 0) skipAny(", .");
    const bool hasDay =
        !rest_.empty() && isDigit(rest_.front()) ? readFromNumber() : readFromMonth();
    if (!hasDay || (!rest_.empty() && !readTime())) return std::nullopt;
    return date_;
  }

 private:
  bool pop(char expected) {
    if (rest_.empty() || asciiLower(rest_.front()) != expected) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool skipAny(std::string_view characters) {
    const size_t size = rest_.size();
    while (!rest_.empty() && std::ranges::any_of(characters, [&](char c) { return c == rest_[0]; }))
      rest_.remove_prefix(1);
    return rest_.size() < size;
  }

  // Recent formatters put a narrow no-break space before AM and PM.
  void skipSpaces() {
    while (skipAny(" ") || popWord("\u202F") || popWord("\u00A0")) {
    }
  }

  bool popWord(std::string_view word) {
    if (!std::ranges::equal(rest_.substr(0, word.size()), word, {}, asciiLower)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  Digits popDigits() {
    constexpr size_t kLongest = 8;
    Digits digits;
    for (; digits.size < rest_.size() && isDigit(rest_[digits.size]); ++digits.size) {
      if (digits.size < kLongest) digits.value = digits.value * 10 + (rest_[digits.size] - '0');
    }
    rest_.remove_prefix(digits.size);
    return digits;
  }

  // The position, from 1, of the name that comes next: whole, or its first three or four letters.
  int popName(std::span<const std::string_view> names) {
    const auto size =
        static_cast<size_t>(std::ranges::find_if_not(rest_, isAsciiLetter) - rest_.begin());
    for (size_t i = 0; size >= 3 && i < names.size(); ++i) {
      const bool fits = size <= names[i].size() && (size <= 4 || size == names[i].size());
      if (fits && popWord(names[i].substr(0, size))) return static_cast<int>(i + 1);
    }
    return 0;
  }

  void skipOrdinal() {
    for (const std::string_view ending : {"st", "nd", "rd", "th"}) {
      if (popWord(ending)) return;
    }
  }

  bool setDay(std::optional<int> year, int month, int day) {
    const std::optional<int32_t> number = year ? dayNumber(*year, month, day) : std::nullopt;
    date_.day = number.value_or(0);
    return number.has_value();
  }

  // March 15th, 2024 | Mar 15 2024 | March 2024 | Mar-24, as Excel writes a month
  bool readFromMonth() {
    const int month = popName(kMonths);
    if (month == 0) return false;
    const bool isHyphenated = rest_.starts_with('-');
    skipAny(" .-/");
    const Digits day = popDigits();
    if (rest_.empty() && (day.size == 4 || isHyphenated)) return setDay(day.asYear(), month, 1);
    skipOrdinal();
    return day.isShort() && skipAny(", -/") && setDay(popDigits().asYear(), month, day.value);
  }

  bool readFromNumber() {
    const Digits first = popDigits();
    if (first.size == 8) {
      date_.isDoubtful = true;
      return setDay(first.value / 10'000, first.value / 100 % 100, first.value % 100);
    }
    const size_t next = rest_.starts_with(". ") ? 2 : 1;
    const bool hasSeparator = rest_.size() > next && isDigit(rest_[next]) &&
                              (rest_[0] == '-' || rest_[0] == '/' || rest_[0] == '.');
    return hasSeparator ? readNumeric(first) : readAroundMonthName(first);
  }

  // 15 March 2024 | 15-Mar-24 | 15MAR2024 | 2024-Mar-15
  bool readAroundMonthName(Digits first) {
    skipOrdinal();
    skipAny(" .-/");
    const int month = popName(kMonths);
    if (month == 0) return false;
    skipAny(", .-/");
    const Digits last = popDigits();
    if (first.size == 4) return last.isShort() && setDay(first.value, month, last.value);
    return first.isShort() && setDay(last.asYear(), month, first.value);
  }

  // 2024-03-15 | 2024-03 | 15.03.2024 | 15. 3. 2024 | 3/15/24
  bool readNumeric(Digits first) {
    const char separator = rest_.front();
    rest_.remove_prefix(1);
    pop(' ');
    const Digits second = popDigits();
    if (first.size == 4 && second.size == 2 && separator == '-' && rest_.empty()) {
      date_.isDoubtful = true;
      return setDay(first.value, second.value, 1);
    }
    if (!second.isShort() || !pop(separator)) return false;
    pop(' ');
    const Digits third = popDigits();
    if (first.size == 4) return third.isShort() && setDay(first.value, second.value, third.value);

    const std::optional<int> year = third.asYear();
    if (!first.isShort() || !year) return false;
    const auto dayFirst = dayNumber(*year, second.value, first.value);
    const auto monthFirst = dayNumber(*year, first.value, second.value);
    date_.separator = separator;
    date_.mayBeCode = third.size == 2 && separator != '/';
    if (dayFirst && monthFirst) {
      date_.evidence.isAmbiguous = dayFirst != monthFirst;
      date_.day = reading_ == Reading::MonthFirst ? *monthFirst : *dayFirst;
      return true;
    }
    date_.evidence.onlyReading = dayFirst ? Reading::DayFirst : Reading::MonthFirst;
    date_.day = dayFirst.value_or(monthFirst.value_or(0));
    return dayFirst || monthFirst;
  }

  // T14:30:05.25+01:00 | 2:30 PM | T143005Z
  bool readTime() {
    if (!pop('t') && !skipAny(", :")) return false;
    const Digits first = popDigits();
    int hour = first.value;
    int minute = 0;
    int second = 0;
    if (first.size == 6) {
      hour = first.value / 10'000;
      minute = first.value / 100 % 100;
      second = first.value % 100;
    } else if (!first.isShort() || !popTimeMark() || !popSixtieths(minute) ||
               (popTimeMark() && !popSixtieths(second))) {
      return false;
    }
    if ((pop('.') || pop(',') || pop(':')) && !popFraction()) return false;

    if (!rest_.empty() && !popHalfOfDay(hour)) return false;
    const int32_t local = (hour * 60 + minute) * 60 + second;
    const std::optional<int32_t> offset = rest_.empty() ? 0 : popOffset();
    if (minute > 59 || second > 60 || local > kSecondsInDay || !offset) return false;

    const int32_t sinceDayBefore = local - *offset + kSecondsInDay;
    date_.day += sinceDayBefore / kSecondsInDay - 1;
    date_.second = sinceDayBefore % kSecondsInDay;
    return rest_.empty();
  }

  bool popHalfOfDay(int& hour) {
    skipSpaces();
    const bool isMorning = popWord("am") || popWord("a.m.");
    if (!isMorning && !popWord("pm") && !popWord("p.m.")) return true;
    if (hour > 12) return false;
    hour = hour % 12 + (isMorning ? 0 : 12);
    return true;
  }

  // Oracle writes 03.00.00.
  bool popTimeMark() { return pop(':') || pop('.'); }

  bool popSixtieths(int& value) {
    const Digits digits = popDigits();
    value = digits.value;
    return digits.size == 2;
  }

  bool popFraction() {
    const std::string_view start = rest_;
    const size_t size = popDigits().size;
    date_.fraction = start.substr(0, size);
    while (date_.fraction.ends_with('0')) date_.fraction.remove_suffix(1);
    return size > 0;
  }

  // Seconds ahead of UTC: Z | UTC | +01 | +0100 | GMT+01:00
  std::optional<int32_t> popOffset() {
    skipSpaces();
    if (pop('z')) return 0;
    if (!popWord("utc")) popWord("gmt");
    const bool isBehind = pop('-');
    if (!isBehind && !pop('+')) return 0;
    const Digits digits = popDigits();
    const int hours = digits.size == 4 ? digits.value / 100 : digits.value;
    int minutes = digits.size == 4 ? digits.value % 100 : 0;
    const bool isWhole =
        digits.size == 4 || (digits.isShort() && (!pop(':') || popSixtieths(minutes)));
    if (!isWhole || hours > 23 || minutes > 59) return std::nullopt;
    return (hours * 60 + minutes) * (isBehind ? -60 : 60);
  }

  std::string_view rest_;
  Reading reading_;
  Date date_;
};

constexpr size_t kIsoDaySize = 10;

// Text that starts as 2024-03-15 does, without the work that the other spellings need.
std::optional<int32_t> parseIsoDay(std::string_view text) {
  if (text.size() < kIsoDaySize || text[4] != '-' || text[7] != '-') return std::nullopt;
  bool areDigits = true;
  const auto pair = [&](size_t at) {
    areDigits &= isDigit(text[at]);
    areDigits &= isDigit(text[at + 1]);
    return (text[at] - '0') * 10 + (text[at + 1] - '0');
  };
  const int year = pair(0) * 100 + pair(2);
  const int month = pair(5);
  const int day = pair(8);
  return areDigits ? dayNumber(year, month, day) : std::nullopt;
}

}  // namespace

std::optional<Date> parseDate(std::string_view text, Reading reading) {
  const std::optional<int32_t> day = parseIsoDay(text);
  if (!day) return DateReader(text, reading).read();
  if (text.size() == kIsoDaySize) return Date{.day = *day};
  return DateReader(text.substr(kIsoDaySize), reading).readTimeOn(*day);
}

// Three bytes of day, then a zero for midnight, or else the time.
void appendDateKey(const Date& date, ByteBuffer& out) {
  constexpr int32_t kDayBias = 1 << 20;  // Makes the year 0 positive, with a first byte over 1.
  constexpr int32_t kSecondBias = 1 << 16;
  char* to = out.prepare(7 + date.fraction.size());
  const auto putThreeBytes = [&](int32_t value) {
    for (int shift = 16; shift >= 0; shift -= 8) *to++ = static_cast<char>(value >> shift);
  };
  putThreeBytes(date.day + kDayBias);
  if (date.second != 0 || !date.fraction.empty()) {
    putThreeBytes(date.second + kSecondBias);
    for (const char digit : date.fraction) *to++ = digit;
  }
  *to++ = 0;
  out.commit(to);
}

}  // namespace riffle
