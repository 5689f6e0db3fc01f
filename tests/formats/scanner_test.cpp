#include <doctest/doctest.h>

#include "support/random.hpp"
#include "support/scans.hpp"

namespace riffle::test {

TEST_CASE("the scalar scanner writes rows in canonical form") {
  const auto scan = [](const csv::Dialect& dialect, std::string_view text) {
    return describeScan(dialect, text, true, false);
  };
  CHECK(scan({}, "\"a\",\"b,c\",3\" x\r\n") ==
        "<\"a\",\"b,c\",3\" x> <a,\"b,c\",\"3\"\" x\"> 3 1 0 0\n16");
  CHECK(scan({.delimiter = ";"}, "2,5;\"a;b\"") == "<2,5;\"a;b\"> <\"2,5\",a;b> 2 1 0 0\n9");
  CHECK(scan({.escape = '\\'}, R"("a\"b",c\d)") ==
        "<\"a\\\"b\",c\\d> <\"a\"\"b\",c\\d> 2 1 0 0\n10");
  CHECK(scan({}, "\"a\nb\",\"c") == "<\"a\nb\",\"c> <\"a\nb\",c> 2 2 2 1\n8");
}

TEST_CASE("the fast scanner agrees with the scalar one, wherever a chunk ends") {
  const std::vector<csv::Dialect> dialects{
      {}, {.delimiter = ";"}, {.quote = csv::kNone}, {.delimiter = std::string(1, csv::kNone)}};
  for (uint32_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const std::string text =
        random.text({"a", "é", "0123456789abcdef", ",", ",", ";", "\n", "\r\n", "\r", "\"",
                     ",\"x\",", ";\"x;y\";", ",\"a,\"\"b\r\n\",", "\n\"\"\n"},
                    80);
    for (const csv::Dialect& dialect : dialects) {
      for (size_t cut = 0; cut <= text.size(); ++cut) {
        const std::string chunk = text.substr(0, cut);
        const bool isLast = cut % 7 == 0 || cut == text.size();
        REQUIRE(describeScan(dialect, chunk, isLast, true) ==
                describeScan(dialect, chunk, isLast, false));
      }
    }
  }
}

}  // namespace riffle::test
