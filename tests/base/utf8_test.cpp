#include "base/utf8.hpp"

#include <doctest/doctest.h>

#include "base/bytes.hpp"
#include "support/random.hpp"

namespace riffle {

TEST_CASE("every code point survives UTF-8") {
  for (const char32_t codePoint :
       {U'\0', U'\x7F', U'\x80', U'\x7FF', U'\x800', U'\xFFFF', U'\x10000', U'\x10FFFF'}) {
    std::string text = "x";
    appendCodePoint(text, codePoint);
    std::string_view rest = text;
    CHECK(popLastCodePoint(rest) == codePoint);
    CHECK(rest == "x");
  }
}

TEST_CASE("validation stops at the first byte that is not UTF-8, wherever it is") {
  // Overlong, a surrogate, past U+10FFFF, cut short, and a stray continuation.
  test::Random random(1);
  for (const char* bad : {"\xC0\x80", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF", "\xED\xA0\x80",
                          "\xF4\x90\x80\x80", "\xFF", "\xD0", "\xE2\x82", "\xF0\x9F\x98", "\x80"}) {
    for (int i = 0; i < 300; ++i) {
      const auto text = [&] {
        return random.text(
            {"a", "ж", "ж", "中", "中", "\u0800", "\uD7FF", "😀", "abcdefghijklmnopqrstuvwxyz"},
            30);
      };
      const std::string good = text();
      REQUIRE(utf8Prefix(ByteBuffer(good).view()) == good.size());
      REQUIRE(utf8Prefix(ByteBuffer(good + bad + text()).view()) == good.size());
    }
  }
}

}  // namespace riffle
