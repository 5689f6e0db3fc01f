#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/bytes.hpp"

// Character properties. The tables come from wasm/toolchain/unicode-tables.mjs at build time.
namespace riffle::unicode {

constexpr uint8_t kFirstIdeographLead = 0xE0;

// A letter's place in Unicode's root collation, as one or three bytes. No byte is below 2, and no
// weight is a prefix of another.
struct Weight {
  std::array<uint8_t, 3> bytes{};
  uint8_t size = 0;
};

// The letters that one case-folded, decomposed code point stands for: none for an accent, two
// for "æ".
struct Letters {
  std::array<Weight, 4> weights{};
  uint8_t count = 0;
  bool isVariant = false;  // The weights alone do not identify the code point, as with "ø".
};

Letters lettersOf(char32_t folded);

// Orders variants: accents first, as dictionaries do (acute, grave, breve...), then the rest.
uint32_t variantRank(char32_t variant);

// The size of the weight that starts with this byte.
constexpr size_t weightSize(uint8_t lead) {
  return lead % 2 == 0 && lead < kFirstIdeographLead ? 1 : 3;
}

// The weight of each ASCII character, the same for both cases. 0 for control characters.
const std::array<uint8_t, 128>& asciiWeights();

// The letter that `base` and `mark` make together, as "и" and a breve make "й"; or 0.
char32_t contraction(char32_t base, char32_t mark);

// The weight of a code point that is one small letter and no more, whatever `next` is after it.
// For the others, which take `foldCase`, `contraction` and `lettersOf`, its size is 0.
Weight plainWeight(char32_t codePoint, char32_t next);

class Decomposer {
 public:
  // The canonical decomposition (NFD) of UTF-8 text. It lives until the next call.
  std::u32string_view decompose(std::string_view text);

 private:
  std::u32string room_;
};

struct Folded {
  std::array<char32_t, 3> codePoints{};
  uint8_t count = 1;
  bool isPlainCapital = false;  // The code point is the usual capital of its folded form.
};

Folded foldCase(char32_t codePoint);

bool isSpace(char32_t codePoint);
bool isPunctuation(char32_t codePoint);
bool isCurrency(char32_t codePoint);

// Without the code points at either end that `isTrimmed` accepts.
std::string_view trimIf(std::string_view text, bool (*isTrimmed)(char32_t));

// Without the white space around it, no-break and zero-width spaces included.
inline std::string_view trim(std::string_view text) {
  const auto isVisibleAscii = [](char byte) { return static_cast<int8_t>(byte) > ' '; };
  if (text.empty() || (isVisibleAscii(text.front()) && isVisibleAscii(text.back())))
    return inRegisters(text);
  return inRegisters(trimIf(text, isSpace));
}

// A form under which names are equal if they differ only in letter case or surrounding space.
std::string foldName(std::string_view name);

}  // namespace riffle::unicode
