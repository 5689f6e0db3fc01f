#include "base/utf8.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/simd.hpp"

namespace riffle {
namespace {

// The length of a prefix of whole characters, checked sixteen bytes at a time. It stops short of
// anything doubtful, such as an emoji or the lead byte of an overlong form.
size_t usualPrefix(std::string_view bytes) {
  uint32_t owed = 0;  // Lanes that must continue a character that began in the last block.
  size_t whole = 0;
  for (size_t at = 0; at + simd::kLanes <= bytes.size(); at += simd::kLanes) {
    const simd::Bytes block = simd::load(bytes.data() + at);
    const auto between = [&](char least, char most) {
      return simd::bits(simd::isBetween(block, least, most));
    };
    const uint32_t continuations = between('\x80', '\xBF');
    const uint32_t leadsOfTwo = between('\xC2', '\xDF');
    // After E0 the next byte is from A0 up, and after ED it is below that.
    const simd::Matches isHighNext = simd::load(bytes.data() + at + 1) >= simd::splat('\xA0');
    const simd::Bytes barred = select(isHighNext, simd::splat('\xED'), simd::splat('\xE0'));
    const uint32_t leadsOfThree = between('\xE0', '\xEF') & simd::bits(block != barred);
    const uint32_t leads = leadsOfTwo | leadsOfThree;
    owed |= (leads << 1) | (leadsOfThree << 2);
    if ((owed & 0xFFFFU) != continuations || simd::nonAsciiBits(block) != (leads | continuations))
      break;
    owed >>= simd::kLanes;
    whole = at + (owed == 0 ? simd::kLanes : static_cast<size_t>(std::bit_width(leads)) - 1);
    if (leads == 0) break;
  }
  return whole;
}

}  // namespace

char32_t popLastCodePoint(std::string_view& text) {
  size_t start = text.size() - 1;
  while (start > 0 && isContinuation(text[start])) --start;
  const Decoded decoded = decodeFirst(text.substr(start));
  text = text.substr(0, start);
  return decoded.codePoint;
}

void appendCodePoint(std::string& text, char32_t codePoint) {
  if (codePoint < 0x80) {
    text += static_cast<char>(codePoint);
    return;
  }
  const int trailing = 1 + (codePoint >= 0x800 ? 1 : 0) + (codePoint >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xFF80U >> trailing) | (codePoint >> (6 * trailing)));
  for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80U | ((codePoint >> shift) & 0x3FU));
  }
}

size_t asciiPrefix(std::string_view bytes) {
  constexpr size_t kStride = 4 * simd::kLanes;
  size_t at = 0;
  for (; at + kStride <= bytes.size(); at += kStride) {
    const char* block = bytes.data() + at;
    const simd::Bytes all = simd::load(block) | simd::load(block + simd::kLanes) |
                            simd::load(block + 2 * simd::kLanes) |
                            simd::load(block + 3 * simd::kLanes);
    if (simd::nonAsciiBits(all) != 0) break;
  }
  for (; at < bytes.size(); at += simd::kLanes) {
    if (const uint32_t high = simd::nonAsciiBits(simd::load(bytes.data() + at))) {
      return std::min(bytes.size(), at + static_cast<size_t>(std::countr_zero(high)));
    }
  }
  return bytes.size();
}

size_t utf8Prefix(std::string_view bytes) {
  size_t at = 0;
  while (at < bytes.size()) {
    const std::string_view rest = bytes.substr(at);
    size_t step = isAscii(rest.front()) ? asciiPrefix(rest) : usualPrefix(rest);
    if (step == 0) step = decodeFirst(rest).size;
    if (step == 0) break;
    at += step;
  }
  return at;
}

}  // namespace riffle
