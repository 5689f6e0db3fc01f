#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace riffle {

constexpr char32_t kReplacementCharacter = 0xFFFD;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool isAscii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
constexpr bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr char asciiLower(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte + ('a' - 'A')) : byte;
}
constexpr bool isAsciiLetter(char byte) {
  return asciiLower(byte) >= 'a' && asciiLower(byte) <= 'z';
}

constexpr bool isContinuation(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; }

struct Decoded {
  char32_t codePoint = kReplacementCharacter;
  size_t size = 0;  // 0 if the bytes are not a character.
};

inline Decoded decodeFirst(std::string_view text) {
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

// Remove and return the first or last code point of non-empty text. A byte that is not UTF-8
// reads as U+FFFD.
inline char32_t popCodePoint(std::string_view& text) {
  const Decoded decoded = decodeFirst(text);
  text.remove_prefix(std::max<size_t>(decoded.size, 1));
  return decoded.codePoint;
}
char32_t popLastCodePoint(std::string_view& text);

void appendCodePoint(std::string& text, char32_t codePoint);

// The length of the longest prefix of padded bytes that is ASCII, or whole UTF-8 characters.
size_t asciiPrefix(std::string_view bytes);
size_t utf8Prefix(std::string_view bytes);

// A chunk can end this many bytes into a character.
constexpr size_t kLongestCutCharacter = 3;

}  // namespace riffle
