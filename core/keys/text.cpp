#include "keys/text.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/simd.hpp"
#include "base/unicode.hpp"

namespace riffle {
namespace {

// Tie-breaks hold seven bits to a byte, with the eighth set, so that no byte is zero.
constexpr size_t kBitsPerByte = 7;
constexpr char kNoBits = static_cast<char>(0x80);

void appendSeptets(std::string& out, size_t value, size_t count) {
  while (count-- > 0) out += static_cast<char>(0x80 | (value >> (kBitsPerByte * count)));
}

// A difference late in the text counts for less than an early one: "coté" < "côte".
void appendVariant(std::string& out, size_t letter, char32_t codePoint) {
  appendSeptets(out, ~letter, 4);
  appendSeptets(out, unicode::variantRank(codePoint), 2);
  appendSeptets(out, codePoint, 3);
}

// One bit a letter, first letter highest: "aB" < "Ab".
void markCapital(std::string& capitals, size_t letter) {
  const size_t byte = letter / kBitsPerByte;
  while (capitals.size() <= byte) capitals += kNoBits;
  capitals[byte] = static_cast<char>(capitals[byte] | (0x40 >> (letter % kBitsPerByte)));
}

// Looks up printable ASCII in a table of all ASCII, one row of sixteen after another.
simd::Bytes weightsOf(simd::Bytes characters, const std::array<uint8_t, 128>& table) {
  const simd::Bytes columns = characters & simd::splat(0x0F);
  const auto inRow = [&](size_t row) {
    return simd::lookUp(simd::Bytes::load_unaligned(&table[row * simd::kLanes]), columns);
  };
  const auto hasBit = [&](char bit) { return (characters & simd::splat(bit)) == simd::splat(bit); };
  const simd::Matches isOddRow = hasBit(0x10);
  const auto inRows = [&](size_t even) { return select(isOddRow, inRow(even + 1), inRow(even)); };
  return select(hasBit(0x40), select(hasBit(0x20), inRows(6), inRows(4)), inRows(2));
}

}  // namespace

TextEncoder::TextEncoder(Ignored ignored, bool isNatural)
    : ignored_(ignored), isNatural_(isNatural), asciiWeights_(unicode::asciiWeights()) {
  for (char32_t character = 0; character < asciiWeights_.size(); ++character) {
    if (isDropped(character)) asciiWeights_[character] = 0;
  }
}

bool TextEncoder::isDropped(char32_t codePoint) const {
  return (ignored_.spaces && unicode::isSpace(codePoint)) ||
         (ignored_.punctuation && unicode::isPunctuation(codePoint));
}

bool TextEncoder::append(std::string_view text, ByteBuffer& out, TieBreaks& ties) {
  if (ignored_.punctuation) {
    // Dropping the dot of "Inc ." would otherwise leave a space at the end.
    const auto isBlank = [](char32_t c) {
      return unicode::isSpace(c) || unicode::isPunctuation(c);
    };
    text = unicode::trimIf(text, isBlank);
  }
  const size_t start = out.size();
  if (!appendPlainAscii(text, out, ties)) appendAnyText(text, out, ties);
  if (out.size() == start && ties[kAccents].empty()) return false;
  if (isNatural_) orderDigitRunsByValue(start, out, ties[kSpelling]);
  out.append(kEndOfText);
  return true;
}

bool TextEncoder::appendPlainAscii(std::string_view text, ByteBuffer& out, TieBreaks& ties) const {
  char* const start = out.prepare(text.size());
  char* to = start;
  for (size_t at = 0; at < text.size(); at += simd::kLanes) {
    const simd::Bytes characters = simd::load(text.data() + at);
    const uint32_t lanes = simd::firstLanes(text.size() - at);
    if ((~simd::bits(simd::isBetween(characters, ' ', '~')) & lanes) != 0) {
      ties[kLetterCase].clear();
      return false;
    }
    const simd::Bytes weights = weightsOf(characters, asciiWeights_);
    const uint32_t kept = simd::bits(weights != simd::Bytes(0)) & lanes;
    uint32_t capitals = ignored_.letterCase ? 0 : simd::bits(simd::isBetween(characters, 'A', 'Z'));
    for (capitals &= lanes; capitals != 0; capitals &= capitals - 1) {
      const uint32_t before = kept & (capitals - 1) & ~capitals;
      markCapital(ties[kLetterCase], static_cast<size_t>(to - start + std::popcount(before)));
    }
    simd::store(to, weights);
    if (kept == lanes) {
      to += std::popcount(kept);
      continue;
    }
    const char* const stored = to;
    for (uint32_t rest = kept; rest != 0; rest &= rest - 1) *to++ = stored[std::countr_zero(rest)];
  }
  out.commit(to);
  return true;
}

void TextEncoder::appendAnyText(std::string_view text, ByteBuffer& out, TieBreaks& ties) {
  const std::u32string_view codePoints = decomposer_.decompose(text);
  oddCases_.clear();

  size_t letterCount = 0;
  const auto appendWeight = [&](unicode::Weight weight) {
    char* to = out.prepare(sizeof weight);
    std::memcpy(to, &weight, sizeof weight);
    out.commit(to + weight.size);
    ++letterCount;
  };
  const auto appendLetters = [&](char32_t folded) {
    const unicode::Letters letters = unicode::lettersOf(folded);
    for (size_t i = 0; i < letters.count; ++i) appendWeight(letters.weights[i]);
    // A curly apostrophe or a no-break space is a variant, but no accent.
    const bool isIgnored =
        ignored_.accents && !unicode::isSpace(folded) && !unicode::isPunctuation(folded);
    if (letters.isVariant && !isIgnored) appendVariant(ties[kAccents], letterCount, folded);
  };

  for (size_t at = 0; at < codePoints.size(); ++at) {
    const char32_t codePoint = codePoints[at];
    const char32_t next = at + 1 < codePoints.size() ? codePoints[at + 1] : 0;
    if (isDropped(codePoint)) continue;
    if (const unicode::Weight weight = unicode::plainWeight(codePoint, next); weight.size > 0) {
      appendWeight(weight);
      continue;
    }
    unicode::Folded folded = unicode::foldCase(codePoint);
    if (folded.codePoints[0] != codePoint && !ignored_.letterCase) {
      if (folded.isPlainCapital) {
        markCapital(ties[kLetterCase], letterCount);
      } else {
        appendVariant(oddCases_, letterCount, codePoint);  // Such as "ß" and the final "ς".
      }
    }
    char32_t& last = folded.codePoints[folded.count - 1U];
    if (const char32_t joined = unicode::contraction(last, next)) {
      last = joined;
      ++at;
    }
    for (size_t i = 0; i < folded.count; ++i) appendLetters(folded.codePoints[i]);
  }
  if (!oddCases_.empty()) ties[kLetterCase].append(1, kEndOfText).append(oddCases_);
}

// Each run of digits gains its length in front, and its leading zeros become a tie-break.
void TextEncoder::orderDigitRunsByValue(size_t start, ByteBuffer& out, std::string& spelling) {
  const uint8_t zero = unicode::asciiWeights()['0'];
  const uint8_t nine = unicode::asciiWeights()['9'];
  weights_ = out.view().substr(start);
  out.truncate(start);
  const auto leadAt = [&](size_t at) { return static_cast<uint8_t>(weights_[at]); };
  const auto isDigitAt = [&](size_t at) {
    return leadAt(at) >= zero && leadAt(at) <= nine && unicode::weightSize(leadAt(at)) == 1;
  };

  std::string length;
  for (size_t at = 0; at < weights_.size();) {
    size_t end = at + unicode::weightSize(leadAt(at));
    if (isDigitAt(at)) {
      while (isDigitAt(end)) ++end;
      const size_t runStart = at;
      while (at + 1 < end && leadAt(at) == zero) ++at;
      if (at > runStart)
        appendVariant(spelling, out.size() - start, static_cast<char32_t>(at - runStart));
      constexpr size_t kLongRun = 0x7F;
      length.assign({static_cast<char>(zero), static_cast<char>(std::min(end - at, kLongRun))});
      if (end - at >= kLongRun) appendSeptets(length, end - at, 4);
      out.append(length);
    }
    out.append(std::string_view(weights_).substr(at, end - at));
    at = end;
  }
}

void appendBytesKey(std::string_view text, ByteBuffer& out) {
  // UTF-8 stops at 0xF4, so every byte can move up to make room for the terminator.
  char* to = out.prepare(text.size() + 1);
  for (const char byte : text) *to++ = static_cast<char>(byte + kEndOfText + 1);
  *to++ = kEndOfText;
  out.commit(to);
}

}  // namespace riffle
