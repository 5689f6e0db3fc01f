#include "keys/number.hpp"

#include <algorithm>
#include <cstddef>

#include "base/unicode.hpp"
#include "base/utf8.hpp"

namespace riffle {
namespace {

std::string_view popDigits(std::string_view& text) {
  size_t count = 0;
  while (count < text.size() && isDigit(text[count])) ++count;
  const std::string_view digits(text.data(), count);
  text.remove_prefix(count);
  return digits;
}

bool popPrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

Reading readingOfMark(char mark) {
  return mark == ',' ? Reading::DecimalComma : Reading::DecimalPoint;
}

// The common spellings, "-12" and "12.5", without the work that the others need.
bool parseBare(std::string_view text, Number& number) {
  number.isNegative = text.starts_with('-');
  if (number.isNegative) text.remove_prefix(1);
  const std::string_view whole = popDigits(text);
  if (whole.empty()) return false;
  number.whole = whole;
  const bool startsWithZero = whole.front() == '0';
  if (text.empty()) {
    number.isPlain = !startsWithZero || (whole.size() == 1 && !number.isNegative);
    return true;
  }
  const char mark = text.front();
  if (mark != '.' && mark != ',') return false;
  text.remove_prefix(1);
  const std::string_view fraction = popDigits(text);
  const bool mayBeThousands = fraction.size() == 3 && whole.size() <= 3 && !startsWithZero;
  if (!text.empty() || fraction.empty() || mayBeThousands) return false;
  number.fraction = fraction;
  number.isPlain = (!startsWithZero || whole.size() == 1) && mark == '.' && fraction.back() != '0';
  number.evidence.onlyReading = readingOfMark(mark);
  return true;
}

// Takes the signs and symbols off either end of a number, each at most once.
class Dressing {
 public:
  bool remove(std::string_view& text, Number& number) {
    while (!text.empty() && !isDigit(text.front()) && text.front() != '.' && text.front() != ',') {
      if (!accept(popCodePoint(text), true)) return false;
    }
    while (!text.empty() && !isDigit(text.back()) && text.back() != '.') {
      if (!accept(popLastCodePoint(text), false)) return false;
    }
    number.isNegative = minuses_ + opened_ > 0;
    number.exponent = percents_ > 0 ? -2 : 0;
    return opened_ == closed_ && minuses_ + pluses_ + opened_ <= 1 && currencies_ + percents_ <= 1;
  }

 private:
  bool accept(char32_t symbol, bool isBefore) {
    if (symbol == '-' || symbol == U'−') {
      ++minuses_;
    } else if (symbol == '+' && isBefore) {
      ++pluses_;
    } else if (symbol == (isBefore ? U'(' : U')')) {
      ++(isBefore ? opened_ : closed_);
    } else if (symbol == '%' && !isBefore) {
      ++percents_;
    } else if (unicode::isCurrency(symbol)) {
      ++currencies_;
    } else {
      return unicode::isSpace(symbol);
    }
    return true;
  }

  int minuses_ = 0;
  int pluses_ = 0;
  int opened_ = 0;
  int closed_ = 0;
  int percents_ = 0;
  int currencies_ = 0;
};

bool popExponent(std::string_view& text, Number& number) {
  constexpr size_t kMostDigits = 9;
  const size_t at = text.find_first_of("eE");
  if (at == std::string_view::npos) return true;
  std::string_view rest = text.substr(at + 1);
  const bool isNegative = popPrefix(rest, "-");
  if (!isNegative) popPrefix(rest, "+");
  const std::string_view digits = popDigits(rest);
  if (digits.empty() || digits.size() > kMostDigits || !rest.empty()) return false;
  int64_t exponent = 0;
  for (const char digit : digits) exponent = exponent * 10 + (digit - '0');
  number.exponent += isNegative ? -exponent : exponent;
  text = text.substr(0, at);
  return true;
}

bool isGroupMark(char32_t mark) {
  return mark == '.' || mark == ',' || mark == '\'' || mark == U'’' || unicode::isSpace(mark);
}

}  // namespace

std::optional<Number> NumberParser::parse(std::string_view text, Reading reading) {
  std::optional<Number> number = Number{};
  if (!parseBare(text, *number)) number = parseDressed(text, reading);
  return number;
}

std::optional<Number> NumberParser::parseDressed(std::string_view text, Reading reading) {
  Number number;
  std::string_view body = text;
  if (!Dressing().remove(body, number) || !popExponent(body, number)) return std::nullopt;

  const bool fitsPoint = readDigits(body, '.', number);
  const bool fitsComma = readDigits(body, ',', number);
  if (!fitsPoint && !fitsComma) return std::nullopt;
  const char mark = fitsComma && (!fitsPoint || reading == Reading::DecimalComma) ? ',' : '.';
  readDigits(body, mark, number);
  if (fitsPoint != fitsComma) {
    number.evidence.onlyReading = readingOfMark(mark);
  } else {
    number.evidence.isAmbiguous = body.find_first_of(".,") != std::string_view::npos;
  }
  // Of the plain spellings, only "1.234" read as a decimal gets this far.
  const size_t plainSize =
      (number.isNegative ? 1 : 0) + number.whole.size() + 1 + number.fraction.size();
  number.isPlain = number.evidence.isAmbiguous && mark == '.' && text.size() == plainSize &&
                   text.ends_with(number.fraction) && !number.fraction.empty() &&
                   number.fraction.back() != '0';
  return number;
}

// Thousands come in threes after a first group of one to three digits. India groups the digits
// above the last three in twos: 12,34,567.
bool NumberParser::readDigits(std::string_view body, char decimalMark, Number& number) {
  const std::string_view first = popDigits(body);
  ungrouped_ = first;
  char32_t groupMark = 0;
  size_t innerSize = 0;
  size_t lastSize = 0;
  while (!body.empty() && body.front() != decimalMark) {
    const char32_t mark = popCodePoint(body);
    if (!isGroupMark(mark) || (groupMark != 0 && mark != groupMark)) return false;
    if (groupMark != 0) {
      const bool fits = lastSize == 3 || (lastSize == 2 && mark == ',' && first.size() <= 2);
      if (!fits || (innerSize != 0 && innerSize != lastSize)) return false;
      innerSize = lastSize;
    }
    groupMark = mark;
    const std::string_view group = popDigits(body);
    lastSize = group.size();
    ungrouped_ += group;
  }
  const bool firstFits = !first.empty() && first.size() <= 3 && first.front() != '0';
  if (groupMark != 0 && (!firstFits || lastSize != 3)) return false;
  if (!body.empty()) body.remove_prefix(1);
  number.whole = ungrouped_;
  number.fraction = popDigits(body);
  return body.empty() && !(number.whole.empty() && number.fraction.empty());
}

// The size of the number comes first, as the power of ten of 0.ddd, and then its digits in pairs.
// A pair takes the byte 2 × pair + 1, less one if it is the last. 1234.5 is 0.12345 × 10^4:
//   (kUnitPower + 4) 25 69 100
// A negative number is its opposite with every bit flipped.
void appendNumberKey(const Number& number, ByteBuffer& out) {
  constexpr uint8_t kZero = 0x80;
  constexpr int64_t kTinyPower = 0x82;
  constexpr int64_t kHugePower = 0xFD;
  constexpr int kPowerBytes = 5;

  std::string_view whole = number.whole;
  std::string_view fraction = number.fraction;
  while (whole.starts_with('0')) whole.remove_prefix(1);
  int64_t power = number.exponent + static_cast<int64_t>(whole.size());
  for (; whole.empty() && fraction.starts_with('0'); --power) fraction.remove_prefix(1);
  while (fraction.ends_with('0')) fraction.remove_suffix(1);
  while (fraction.empty() && whole.ends_with('0')) whole.remove_suffix(1);

  const size_t count = whole.size() + fraction.size();
  if (count == 0) {
    out.append(static_cast<char>(kZero));
    return;
  }
  char* to = out.prepare(2 + kPowerBytes + count / 2);
  const int64_t flip = number.isNegative ? 0xFF : 0;
  const auto put = [&](int64_t byte) { *to++ = static_cast<char>(byte ^ flip); };
  const int64_t lead = std::clamp(kUnitPower + power, kTinyPower, kHugePower);
  put(lead);
  if (lead == kTinyPower || lead == kHugePower) {
    const int64_t biased = power + (int64_t{1} << (8 * kPowerBytes - 1));
    for (int byte = kPowerBytes - 1; byte >= 0; --byte) put(biased >> (8 * byte));
  }
  const auto digitAt = [&](size_t i) -> int64_t {
    if (i < whole.size()) return whole[i] - '0';
    return i < count ? fraction[i - whole.size()] - '0' : 0;
  };
  for (size_t i = 0; i < count; i += 2) {
    put(2 * (10 * digitAt(i) + digitAt(i + 1)) + (i + 2 < count ? 1 : 0));
  }
  out.commit(to);
}

}  // namespace riffle
