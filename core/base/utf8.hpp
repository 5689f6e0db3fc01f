#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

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

[[gnu::always_inline]] inline Decoded decodeFirst(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  if (lead < 0x80) return {.codePoint = lead, .size = 1};
  if (lead < 0xC2 || lead > 0xF4) return {};
  const size_t size = lead < 0xE0 ? 2 : 3 + lead / 0xF0;
  if (size > text.size() || !isContinuation(text[1])) return {};
  const auto bitsAt = [&](size_t at) { return static_cast<char32_t>(text[at] & 0x3F); };
  const char32_t ofTwo = ((lead & 0x1FU) << 6) | bitsAt(1);
  if (size == 2) return {.codePoint = ofTwo, .size = 2};
  if (!isContinuation(text[2]) || !isContinuation(text[size - 1])) return {};
  char32_t codePoint = ((ofTwo << 6) | bitsAt(2)) & 0xFFFF;
  if (size == 4) codePoint = (codePoint << 6) | bitsAt(3);
  const bool isOverlong = codePoint < (size == 3 ? 0x800U : 0x10000U);
  const bool isSurrogate = codePoint >= 0xD800 && codePoint <= 0xDFFF;
  if (isOverlong || isSurrogate || codePoint > 0x10FFFF) return {};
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
