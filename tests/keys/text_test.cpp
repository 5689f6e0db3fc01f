#include "keys/text.hpp"

#include <map>
#include <vector>

#include <doctest/doctest.h>

#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "support/random.hpp"

namespace riffle::test {
namespace {

using TextKey = std::pair<std::string, TieBreaks>;

TextKey textKey(std::string_view text, Ignored ignored = {}, bool isNatural = false) {
  ByteBuffer letters;
  TieBreaks ties;
  TextEncoder(ignored, isNatural).append(ByteBuffer(text).view(), letters, ties);
  return {std::string(letters.view()), ties};
}

void checkAscending(const std::vector<std::string>& texts, bool isNatural = false) {
  for (size_t i = 1; i < texts.size(); ++i) {
    CHECK_MESSAGE((textKey(texts[i - 1], {}, isNatural) < textKey(texts[i], {}, isNatural)),
                  texts[i]);
  }
}

bool areEqual(std::string_view a, std::string_view b, Ignored ignored = {}) {
  return textKey(a, ignored) == textKey(b, ignored);
}

// Records the text under its key, and returns whether another text had that key.
bool collides(std::map<TextKey, std::u32string>& seen, const std::string& text, bool isNatural) {
  const std::u32string decomposed(unicode::Decomposer().decompose(text));
  return seen.emplace(textKey(text, {}, isNatural), decomposed).first->second != decomposed;
}

}  // namespace

TEST_CASE("text is in dictionary order: letters, then accents, then case") {
  checkAscending({"_x",   "-x",   "$x",   "10",    "9",         "a b",     "ab",
                  "aB",   "Ab",   "Æble", "af",    "Anchorage", "apple",   "Århus",
                  "cote", "Cote", "coté", "côte",  "côté",      "e",       "é",
                  "è",    "ê",    "Łódź", "Ørsta", "Oslo",      "strasse", "straße",
                  "Zug",  "þorn", "άλφα", "иск",   "йод",       "가",      "中"});
}

TEST_CASE("natural order takes digit runs by value") {
  checkAscending({"box", "box 9", "box0", "box2", "box02", "box2a", "box10",
                  "box" + std::string(130, '9'), "box1" + std::string(130, '0'), "boxa"},
                 true);
}

TEST_CASE("each option ignores its own difference and no other") {
  CHECK(areEqual("café", "cafe\u0301"));
  CHECK(areEqual("a\u0323\u0302", "a\u0302\u0323"));
  CHECK(areEqual("한", "\u1112\u1161\u11AB"));
  CHECK(areEqual("Straße", "STRASSE", {.letterCase = true}));
  CHECK(areEqual("ΟΔΟΣ", "οδος", {.letterCase = true}));
  CHECK(areEqual("ЙОД", "йод", {.letterCase = true}));
  CHECK_FALSE(areEqual("É", "e", {.letterCase = true}));
  CHECK(areEqual("Łódź", "Lodz", {.accents = true}));
  CHECK_FALSE(areEqual("É", "e", {.accents = true}));
  CHECK_FALSE(areEqual("мой", "мои", {.accents = true}));
  CHECK(areEqual("A\u00A0B\u3000C", "AB C", {.spaces = true}));
  CHECK(areEqual("O’Neil – Inc .", "O'Neil - Inc", {.punctuation = true}));
  CHECK_FALSE(areEqual("O’Neil", "O'Neil", {.accents = true}));
  CHECK_FALSE(areEqual("a b", "ab", {.punctuation = true}));
}

// A letter beyond ASCII sends the whole text the general way, and a last one adds no tie-break.
TEST_CASE("ASCII text has the same key whichever way it is encoded") {
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    std::string text = "x";
    for (size_t count = random.below(50); count > 0; --count)
      text += static_cast<char>(' ' + random.below(95));
    text += 'x';
    const Ignored ignored{
        .letterCase = random.oneIn(2), .spaces = random.oneIn(2), .punctuation = random.oneIn(2)};
    auto [letters, ties] = textKey(text, ignored);
    letters.pop_back();
    REQUIRE_MESSAGE((textKey(text + "ж", ignored) == TextKey(letters + textKey("ж").first, ties)),
                    text);
  }
}

TEST_CASE("different characters never share a key") {
  std::map<TextKey, std::u32string> seen;
  for (char32_t codePoint = 0; codePoint < 0x20100; ++codePoint) {
    const bool isIdeographOrHangul =
        codePoint > 0x3500 && codePoint < 0xF900 && (codePoint < 0xA000 || codePoint > 0xAC80);
    if (isIdeographOrHangul) continue;
    std::string text;
    appendCodePoint(text, codePoint);
    if (collides(seen, text, false)) FAIL(static_cast<uint32_t>(codePoint));
  }
  CHECK(seen.size() > 80'000);
}

TEST_CASE("different texts never share a key") {
  for (const bool isNatural : {false, true}) {
    Random random(1);
    std::map<TextKey, std::u32string> seen;
    for (int i = 0; i < 10'000; ++i) {
      const std::string text =
          random.text({"a", "A", "e", "æ", "Æ", "s", "S", "ß", "\u0301", "\u0306", "и", "Й", "0",
                       "1", "١", "\x01", "ﬁ", "f", "i"},
                      4);
      REQUIRE_FALSE_MESSAGE(collides(seen, text, isNatural), text);
    }
  }
}

}  // namespace riffle::test
