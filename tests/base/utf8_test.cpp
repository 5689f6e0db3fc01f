#include "base/utf8.hpp"

#include <doctest/doctest.h>

#include "base/bytes.hpp"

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
  for (const char* bad : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"}) {
    for (size_t before = 0; before < 140; ++before) {
      const std::string good = "é" + std::string(before, 'a');
      CHECK(utf8Prefix(ByteBuffer(good + bad + "z").view()) == good.size());
    }
  }
}

}  // namespace riffle
