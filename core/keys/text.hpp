#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/bytes.hpp"
#include "base/unicode.hpp"
#include "keys/key_options.hpp"

namespace riffle {

// What tells apart values that sort as the same letters or number, in the order that it counts.
enum TieBreak : uint8_t { kAccents, kSpelling, kLetterCase, kTieBreakCount };

// Each is empty for the plainest form of a value, and never holds a zero byte.
using TieBreaks = std::array<std::string, kTieBreakCount>;

// Ends a text's bytes, and is lower than any of them.
constexpr char kEndOfText = 1;

// Turns text into bytes that compare in dictionary order. Together with the tie-breaks they
// identify the text, but for its Unicode composition and whatever is ignored.
class TextEncoder {
 public:
  TextEncoder(Ignored ignored, bool isNatural);

  // Appends the letters of trimmed, padded text and adds to `ties`, which start empty. Returns
  // false, having appended nothing, if all of the text is ignored.
  bool append(std::string_view text, ByteBuffer& out, TieBreaks& ties);

 private:
  bool appendPlainAscii(std::string_view text, ByteBuffer& out, TieBreaks& ties) const;
  void appendAnyText(std::string_view text, ByteBuffer& out, TieBreaks& ties);
  void orderDigitRunsByValue(size_t start, ByteBuffer& out, std::string& spelling);
  [[nodiscard]] bool isDropped(char32_t codePoint) const;

  Ignored ignored_;
  bool isNatural_;
  std::array<uint8_t, 128> asciiWeights_;  // 0 for the characters that are dropped.
  unicode::Decomposer decomposer_;
  std::string oddCases_;
  std::string weights_;
};

// Appends bytes that compare as the UTF-8 bytes of non-empty text do.
void appendBytesKey(std::string_view text, ByteBuffer& out);

}  // namespace riffle
