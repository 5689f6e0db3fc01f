#include "formats/xlsx/number_format.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/utf8.hpp"
#include "formats/typed/spelling.hpp"

namespace riffle::xlsx {
namespace {

constexpr char kDigitOrZero = 1;
constexpr char kDigitOrNothing = 2;

// A format's first section, which is the one for positive numbers.
struct Section {
  std::string symbols;  // In lower case, without any quoted or bracketed text.
  std::string pattern;
  bool hasBrackets = false;
  bool isElapsed = false;
};

Section firstSection(std::string_view code) {
  Section section;
  const auto takeUpTo = [&](char close) {
    const std::string_view inner = code.substr(0, code.find(close));
    code.remove_prefix(std::min(inner.size() + 1, code.size()));
    return inner;
  };
  while (!code.empty() && !code.starts_with(';')) {
    const char symbol = code.front();
    code.remove_prefix(1);
    if (symbol == '"') {
      section.pattern += takeUpTo('"');
    } else if (symbol == '[') {
      const std::string_view inner = takeUpTo(']');
      section.hasBrackets = true;
      section.isElapsed |=
          !inner.empty() && inner.find_first_not_of("hmsHMS") == std::string_view::npos;
    } else if (std::string_view("\\_*").contains(symbol) && !code.empty()) {
      const char32_t literal = popCodePoint(code);
      if (symbol == '\\') appendCodePoint(section.pattern, literal);
    } else {
      section.symbols += asciiLower(symbol);
      section.pattern += symbol == '0' ? kDigitOrZero : symbol;
      if (symbol == '#') section.pattern.back() = kDigitOrNothing;
    }
  }
  return section;
}

}  // namespace

NumberFormat::NumberFormat(std::string_view code) {
  const Section section = firstSection(code);
  const std::string_view symbols = section.symbols;
  const auto hasAny = [&](std::string_view some) {
    return symbols.find_first_of(some) != std::string_view::npos;
  };
  const bool isForNumbers =
      hasAny("#?") || symbols.starts_with('0') || symbols.contains("standard");
  if (section.isElapsed) {
    meaning_ = Meaning::Duration;
  } else if (!isForNumbers && hasAny("ydmhs")) {
    meaning_ = hasAny("yd") || !hasAny("hs") ? Meaning::Date : Meaning::Time;
  } else if (const size_t point = symbols.find('.'); point != std::string_view::npos) {
    scale_ = static_cast<size_t>(std::ranges::count(symbols.substr(point), '0'));
  } else if (std::ranges::count(symbols, '0') > 1 && !hasAny(",%e?") && !section.hasBrackets) {
    meaning_ = Meaning::Code;
    pattern_ = section.pattern;
  }
}

NumberFormat NumberFormat::builtIn(int64_t id) {
  const auto isIn = [id](int first, int last) { return id >= first && id <= last; };
  if (id == 2 || id == 4) return NumberFormat("0.00");
  if (id == 46 || id == 79) return NumberFormat("[h]");
  if (isIn(18, 21) || isIn(32, 33) || isIn(45, 47)) return NumberFormat("h");
  // From 27 on, those of Chinese, Japanese, Korean and Thai.
  const bool isDate = isIn(14, 22) || isIn(27, 36) || isIn(50, 58) || isIn(71, 81);
  return isDate ? NumberFormat("d") : NumberFormat();
}

typed::Cell NumberFormat::read(std::string_view stored, bool counts1904,
                               std::string& spelled) const {
  const bool isMoment = meaning_ != Meaning::Number && meaning_ != Meaning::Code;
  const std::optional<typed::PlainNumber> plain = typed::readNumber(stored);
  const bool isShort = plain && !plain->hasExponent && plain->digits() <= typed::kDoubleDigits;
  // Zeros at the end are the owner's only where the format shows them: not so in "31001.0".
  const bool hasScale = isShort && scale_ > 0 && plain->fraction.size() == scale_;
  const bool isInteger = plain && plain->kind() == Kind::Integer && stored != "-0";
  typed::Cell cell{.kind = hasScale ? Kind::Decimal : Kind::Float, .text = stored};
  const bool isSpelled = isInteger || hasScale || (isShort && !stored.ends_with('0'));
  if (isMoment || !isSpelled) {
    const std::optional<double> number = typed::readFloat(stored);
    if (!number) return {.kind = Kind::Text, .text = stored};
    const Kind kind = isMoment ? readSerial(*number, counts1904, spelled) : Kind::Null;
    if (kind != Kind::Null) return {.kind = kind, .text = spelled};
    cell.text = spelled = typed::spellFloat(*number);
  }
  if (!std::ranges::all_of(cell.text.substr(cell.text.starts_with('-') ? 1 : 0), isDigit))
    return cell;
  if (meaning_ != Meaning::Code || cell.text.starts_with('-'))
    return {.kind = Kind::Integer, .text = cell.text};
  return {.kind = Kind::Text, .text = spelled = padded(cell.text)};
}

Kind NumberFormat::readSerial(double serial, bool counts1904, std::string& spelled) const {
  constexpr double kSerialOfYear10000 = 2'958'466;
  constexpr int64_t kDaysFrom1900To1904 = 1462;
  constexpr int64_t kMillisInDay = typed::kSecondsInDay * 1000;
  constexpr double kLongestDuration = 100'000;
  const bool isDuration = meaning_ == Meaning::Duration;
  const bool isInRange =
      isDuration ? std::abs(serial) < kLongestDuration : serial >= 0 && serial < kSerialOfYear10000;
  if (!isInRange) return Kind::Null;
  // Excel keeps milliseconds. Anything finer is the noise of a double.
  const int64_t millis = std::llround(serial * kMillisInDay);
  if (isDuration || (millis < kMillisInDay && (meaning_ == Meaning::Time || !counts1904))) {
    spelled = typed::spellTime(millis * 1'000'000);
    return Kind::Time;
  }
  typed::Moment moment = typed::Moment::ofTicks(millis, 3);
  const int64_t day = moment.day + (counts1904 ? kDaysFrom1900To1904 : 0);
  moment.day = day - kSerialOf1970 + (day < kFirstTrueSerial ? 1 : 0);
  spelled = typed::spellMoment(moment);
  if (day != kFirstTrueSerial - 1) return moment.nanos == 0 ? Kind::Date : Kind::Timestamp;
  spelled.replace(0, 10, "1900-02-29");
  return Kind::Text;
}

// Digits fill the pattern from the right, and its first place takes all that are left.
std::string NumberFormat::padded(std::string_view digits) const {
  const size_t first = std::min(pattern_.find(kDigitOrZero), pattern_.find(kDigitOrNothing));
  std::string reversed;
  for (size_t at = pattern_.size(); at-- > 0;) {
    const char symbol = pattern_[at];
    if (symbol != kDigitOrZero && symbol != kDigitOrNothing) {
      reversed += symbol;
      continue;
    }
    if (digits.empty() && symbol == kDigitOrZero) reversed += '0';
    const size_t count = at == first ? digits.size() : std::min<size_t>(digits.size(), 1);
    reversed.append(digits.rbegin(), digits.rbegin() + static_cast<ptrdiff_t>(count));
    digits.remove_suffix(count);
  }
  return {reversed.rbegin(), reversed.rend()};
}

}  // namespace riffle::xlsx
