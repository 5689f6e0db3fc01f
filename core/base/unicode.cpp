#include "base/unicode.hpp"

#include <algorithm>
#include <span>

#include "base/utf8.hpp"

namespace riffle::unicode {
namespace {

// The tables are stored as steps, and are added up as the program starts.
template <typename Number, size_t Size>
[[gnu::noinline]] std::array<Number, Size> summed(const std::array<Number, Size>& steps,
                                                  size_t stride) {
  std::array<Number, Size> values = steps;
  for (size_t at = stride; at < Size; ++at) values[at] += values[at - stride];
  return values;
}

// The generator's header comment describes each table.
#include "unicode_tables.inc"

template <typename Entry, size_t Size>
int32_t lookUp(const std::array<uint16_t, Size>& blocks, std::span<const Entry> entries,
               char32_t codePoint) {
  const size_t block = codePoint / kBlockSize;
  return entries[(block < Size ? blocks[block] : 0) * kBlockSize + codePoint % kBlockSize];
}

uint32_t flagsOf(char32_t codePoint) {
  return static_cast<uint32_t>(lookUp<uint16_t>(kFlagBlocks, kFlagEntries, codePoint));
}

uint32_t rankOf(char32_t codePoint) {
  return codePoint + static_cast<uint32_t>(lookUp<int32_t>(kRankBlocks, kRankEntries, codePoint));
}

uint32_t combiningClass(char32_t codePoint) { return flagsOf(codePoint) >> kCombiningShift; }

// Precondition: the code point is among `keys`.
template <size_t Width, size_t Size>
std::span<const uint32_t, Width> rowFor(const std::array<uint32_t, Size>& keys,
                                        const std::array<uint32_t, Size * Width>& rows,
                                        char32_t codePoint) {
  const auto index = static_cast<size_t>(std::ranges::lower_bound(keys, codePoint) - keys.begin());
  return std::span(rows).subspan(index * Width).template first<Width>();
}

constexpr uint32_t kLowestByte = 2;
constexpr uint32_t kByteValues = 256 - kLowestByte;

uint8_t digit(uint32_t number) { return static_cast<uint8_t>(kLowestByte + number % kByteValues); }

// Ranks count the letters in order. An ASCII letter's weight is one byte. The letters up to the
// next ASCII one share the following byte as a lead.
Weight weightOfRank(uint32_t rank) {
  // Every script but Latin comes after all of ASCII, and needs no search.
  const auto above =
      rank > kAsciiRanks.back() ? kAsciiRanks.end() : std::ranges::upper_bound(kAsciiRanks, rank);
  const auto below = above - kAsciiRanks.begin() - 1;
  const auto lead = static_cast<uint8_t>(kLowestByte + 2 * static_cast<uint32_t>(below));
  const uint32_t past = rank - kAsciiRanks[static_cast<size_t>(below)];
  if (past == 0) return {.bytes = {lead}, .size = 1};
  return {.bytes = {static_cast<uint8_t>(lead + 1), digit(past / kByteValues), digit(past)},
          .size = 3};
}

// Ideographs, and whatever else the tables leave out, follow all letters in code point order.
Weight weightByCodePoint(char32_t codePoint) {
  return {
      .bytes = {static_cast<uint8_t>(kFirstIdeographLead + codePoint / kByteValues / kByteValues),
                digit(codePoint / kByteValues), digit(codePoint)},
      .size = 3};
}

constexpr char32_t kFirstSyllable = 0xAC00;
constexpr char32_t kVowels = 21;
constexpr char32_t kFinals = 28;
constexpr char32_t kSyllables = 19 * kVowels * kFinals;

char32_t* decomposeHangul(char32_t syllable, char32_t* to) {
  *to++ = 0x1100 + syllable / (kVowels * kFinals);
  *to++ = 0x1161 + syllable / kFinals % kVowels;
  if (syllable % kFinals != 0) *to++ = 0x11A7 + syllable % kFinals;
  return to;
}

// Marks on one letter may be typed in any order. Canonical order is by combining class.
void orderMarks(std::span<char32_t> text) {
  const auto isBase = [](char32_t codePoint) { return combiningClass(codePoint) == 0; };
  for (auto mark = text.begin();
       (mark = std::find_if_not(mark, text.end(), isBase)) != text.end();) {
    const auto end = std::find_if(mark, text.end(), isBase);
    if (end - mark > 1) std::ranges::stable_sort(mark, end, {}, combiningClass);
    mark = end;
  }
}

}  // namespace

Letters lettersOf(char32_t folded) {
  const uint32_t flags = flagsOf(folded);
  Letters letters{.isVariant = (flags & kIsVariant) != 0};
  if ((flags & kIsRanked) != 0) {
    letters.weights[letters.count++] = weightOfRank(rankOf(folded));
  } else if ((flags & kExpands) != 0) {
    for (const uint32_t rank : rowFor<4>(kExpanding, kExpansions, folded)) {
      if (rank != 0) letters.weights[letters.count++] = weightOfRank(rank);
    }
  } else if (!letters.isVariant) {
    letters.weights[letters.count++] = weightByCodePoint(folded);
  }
  return letters;
}

uint32_t variantRank(char32_t variant) {
  constexpr uint32_t kAfterAccents = 0x3FFF;
  const bool isAccent = (flagsOf(variant) & (kIsRanked | kExpands)) == 0;
  return isAccent ? std::min(rankOf(variant), kAfterAccents) : kAfterAccents;
}

const std::array<uint8_t, 128>& asciiWeights() {
  static const auto weights = [] {
    std::array<uint8_t, 128> table{};
    for (size_t byte = 0; byte < table.size(); ++byte) {
      table[byte] =
          lettersOf(foldCase(static_cast<char32_t>(byte)).codePoints[0]).weights[0].bytes[0];
    }
    return table;
  }();
  return weights;
}

char32_t contraction(char32_t base, char32_t mark) {
  if ((flagsOf(mark) & kEndsContraction) == 0) return 0;
  for (size_t i = 0; i < kContractions.size(); i += 3) {
    if (kContractions[i] == base && kContractions[i + 1] == mark) return kContractions[i + 2];
  }
  return 0;
}

Weight plainWeight(char32_t codePoint, char32_t next) {
  const uint32_t flags = flagsOf(codePoint);
  if ((flags & (kFolds | kExpands | kIsVariant)) != 0 || (flagsOf(next) & kEndsContraction) != 0)
    return {};
  return (flags & kIsRanked) != 0 ? weightOfRank(rankOf(codePoint)) : weightByCodePoint(codePoint);
}

std::u32string_view Decomposer::decompose(std::string_view text) {
  // A code point has at most four parts, and one that has any takes at least two bytes.
  if (room_.size() < 2 * text.size()) room_.resize(2 * text.size());
  char32_t* const start = room_.data();
  char32_t* to = start;
  bool mayHaveMarks = false;
  for (size_t at = 0; at < text.size();) {
    const auto [codePoint, size] = decodeFirst({text.data() + at, text.size() - at});
    at += std::max<size_t>(size, 1);
    const uint32_t flags = flagsOf(codePoint);
    mayHaveMarks |= (flags >> kCombiningShift) != 0;
    if ((flags & kDecomposes) != 0) {
      mayHaveMarks = true;
      for (const uint32_t part : rowFor<4>(kDecomposing, kDecompositions, codePoint)) {
        if (part != 0) *to++ = part;
      }
    } else if (codePoint - kFirstSyllable < kSyllables) {
      to = decomposeHangul(codePoint - kFirstSyllable, to);
    } else {
      *to++ = codePoint;
    }
  }
  if (mayHaveMarks) orderMarks({start, to});
  return {start, to};
}

Folded foldCase(char32_t codePoint) {
  const uint32_t flags = flagsOf(codePoint);
  if ((flags & kFolds) == 0) return {.codePoints = {codePoint}};
  Folded folded{.count = 0, .isPlainCapital = (flags & kIsPlainCapital) != 0};
  for (const uint32_t part : rowFor<3>(kFolding, kFoldings, codePoint)) {
    if (part != 0) folded.codePoints[folded.count++] = part;
  }
  return folded;
}

bool isSpace(char32_t codePoint) { return (flagsOf(codePoint) & kIsSpace) != 0; }
bool isPunctuation(char32_t codePoint) { return (flagsOf(codePoint) & kIsPunctuation) != 0; }
bool isCurrency(char32_t codePoint) { return (flagsOf(codePoint) & kIsCurrency) != 0; }

// Every key that is not ASCII comes this way, and pointers are quicker here than popping a view.
std::string_view trimIf(std::string_view text, bool (*isTrimmed)(char32_t)) {
  const char* start = text.data();
  const char* end = start + text.size();
  while (start != end) {
    const Decoded first = decodeFirst({start, end});
    if (!isTrimmed(first.codePoint)) break;
    start += std::max<size_t>(first.size, 1);
  }
  while (start != end) {
    const char* last = end - 1;
    while (last != start && isContinuation(*last)) --last;
    if (!isTrimmed(decodeFirst({last, end}).codePoint)) break;
    end = last;
  }
  return {start, end};
}

std::string foldName(std::string_view name) {
  Decomposer decomposer;
  std::string result;
  for (const char32_t codePoint : decomposer.decompose(trim(name))) {
    const Folded folded = foldCase(codePoint);
    for (size_t i = 0; i < folded.count; ++i) appendCodePoint(result, folded.codePoints[i]);
  }
  return result;
}

}  // namespace riffle::unicode
