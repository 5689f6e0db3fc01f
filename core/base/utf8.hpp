#pragma once

#include <cstddef>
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

// Remove and return the first or last code point of non-empty text. A byte that is not UTF-8
// reads as U+FFFD.
char32_t popCodePoint(std::string_view& text);
char32_t popLastCodePoint(std::string_view& text);

void appendCodePoint(std::string& text, char32_t codePoint);

// The length of the longest prefix of padded bytes that is ASCII, or whole UTF-8 characters.
size_t asciiPrefix(std::string_view bytes);
size_t utf8Prefix(std::string_view bytes);

// A chunk can end this many bytes into a character.
constexpr size_t kLongestCutCharacter = 3;

}  // namespace riffle
