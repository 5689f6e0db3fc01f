#include "base/utf8.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "base/simd.hpp"

namespace riffle {
namespace {

struct Decoded {
  char32_t codePoint = kReplacementCharacter;
  size_t size = 0;  // 0 if the bytes are not a character.
};

constexpr bool isContinuation(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; }

Decoded decode(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  if (lead < 0x80) return {.codePoint = lead, .size = 1};
  const auto size = static_cast<size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || size > text.size()) return {};
  char32_t codePoint = lead & (0x7FU >> size);
  for (size_t i = 1; i < size; ++i) {
    if (!isContinuation(text[i])) return {};
    codePoint = (codePoint << 6) | (static_cast<uint8_t>(text[i]) & 0x3FU);
  }
  static constexpr std::array<char32_t, 5> kSmallestOfSize{0, 0, 0x80, 0x800, 0x10000};
  const bool isSurrogate = codePoint >= 0xD800 && codePoint <= 0xDFFF;
  if (codePoint < kSmallestOfSize[size] || codePoint > 0x10FFFF || isSurrogate) return {};
  return {.codePoint = codePoint, .size = size};
}

}  // namespace

char32_t popCodePoint(std::string_view& text) {
  const Decoded decoded = decode(text);
  text.remove_prefix(std::max<size_t>(decoded.size, 1));
  return decoded.codePoint;
}

char32_t popLastCodePoint(std::string_view& text) {
  size_t start = text.size() - 1;
  while (start > 0 && isContinuation(text[start])) --start;
  const Decoded decoded = decode(text.substr(start));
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
    const size_t step = isAscii(rest.front()) ? asciiPrefix(rest) : decode(rest).size;
    if (step == 0) break;
    at += step;
  }
  return at;
}

}  // namespace riffle
