#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.hpp"
#include "base/simd.hpp"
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

// The first byte of the key of a number from 0.1 up to 1.
constexpr int64_t kUnitPower = 0xB0;

enum class ShortNumber : uint8_t { None, Whole, Decimal };

// Does the work of `parse` and `appendNumberKey` without a loop, for the padded text of most ids
// and amounts: up to 15 characters, spelled as "1234" or "12.50". For others it appends nothing.
[[gnu::always_inline]] inline ShortNumber appendShortNumberKey(std::string_view text,
                                                               ByteBuffer& out) {
  using simd::Bytes;
  const size_t size = text.size();
  if (size >= simd::kLanes || text.front() < '1' || text.front() > '9') return ShortNumber::None;
  const Bytes characters = simd::load(text.data());
  const uint32_t others = ~simd::bits(simd::isBetween(characters, '0', '9')) & ((1U << size) - 1);
  const auto wholeSize = static_cast<size_t>(std::countr_zero(others | (1U << size)));
  const bool hasPoint = others != 0;
  if (hasPoint) {
    const size_t fractionSize = size - wholeSize - 1;
    const bool mayBeThousands = fractionSize == 3 && wholeSize <= 3;
    if (others != 1U << wholeSize || text[wholeSize] != '.' || fractionSize == 0 || mayBeThousands)
      return ShortNumber::None;
  }

  // The digits close up over the point, and end at the last that is not zero.
  const uint32_t zeros = simd::bits(characters == simd::splat('0'));
  const auto end = static_cast<size_t>(std::bit_width(((1U << size) - 1) & ~zeros & ~others));
  const size_t count = end > wholeSize ? end - 1 : end;
  const Bytes inWhole = simd::onesInFirst(wholeSize);
  const Bytes closedUp = (characters & inWhole) | (simd::load(text.data() + 1) & ~inWhole);
  const auto pairs =
      xsimd::bitwise_cast<uint16_t>(closedUp & simd::splat(0x0F) & simd::onesInFirst(count));

  // Each even lane becomes twice its pair, and one more if it is not the last.
  const size_t pairCount = (count + 1) / 2;
  const Bytes doubled = xsimd::bitwise_cast<uint8_t>(pairs * uint16_t{20} + (pairs >> 7));
  const Bytes codes = doubled - simd::onesInFirst(2 * pairCount - 2);
  char* to = out.prepare(simd::kLanes + 1);
  *to = static_cast<char>(kUnitPower + wholeSize);
  simd::store(to + 1,
              simd::lookUp(codes, Bytes(0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10, 12, 14)));
  out.commit(to + 1 + pairCount);
  return hasPoint ? ShortNumber::Decimal : ShortNumber::Whole;
}

}  // namespace riffle
