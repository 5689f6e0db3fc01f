#include <doctest/doctest.h>

#include "formats/typed/spelling.hpp"
#include "support/flows.hpp"
#include "support/random.hpp"

// e2e/command/formats.test.js does the same through the real libraries, SQLite and Parquet too.
namespace riffle::test {
namespace {

std::string hostileText(Random& random) {
  return random.text({"a",  "é", "😀", "'",      "\"", ",",    "]",    "\n",          "\r",
                      "\t", " ", "\\", "\nGO\n", "--", "/*",   "<",    "&",           "_x0041_",
                      "=",  "’", "{",  "[1]",    "7",  "true", "\x01", "\xEF\xBF\xBE"},
                     5);
}

Cells hostileTable(Random& random) {
  Cells rows(2 + random.below(6));
  for (size_t column = 0; column < 3; ++column) {
    const size_t kind = random.below(4);
    rows[0].push_back("c" + std::to_string(column) +
                      random.text({"'", "\"", "]", "é", "<", ";", " x"}, 3));
    for (size_t row = 1; row < rows.size(); ++row) {
      const std::array cells{
          hostileText(random), random.pick({"1.50", "-0.25", "", "99999999999999999999.99"}),
          random.pick({"7", "007", "9223372036854775807", "-1", ""}),
          random.pick({"2024-02-29", "1899-01-01T10:00:00", "2024-03-01T10:00:00.125", ""})};
      rows[row].push_back(column == 0 ? "k" + hostileText(random) : cells.at(kind));
    }
  }
  return rows;
}

}  // namespace

TEST_CASE("what is written reads back the same") {
  Random random(6);
  for (int round = 0; round < 60; ++round) {
    const std::string csv = writeCsv(hostileTable(random));
    for (const std::string format : {"xlsx", "sql", "json", "jsonl"}) {
      const std::string asked = R"("format": ")" + format + '"';
      const Outcome written =
          convertFile("a.csv", csv, R"("header": true, "delimiter": ",")", asked, tinyBudget(64));
      const Outcome back =
          convertFile("b", written.csv, asked + R"(, "header": true)", "", tinyBudget(64));
      CHECK_MESSAGE(back.csv == csv, format, written.said(), back.said());
    }
  }
}

TEST_CASE("a double is spelled with the fewest digits, and an exponent only at the extremes") {
  for (const char* text : {"31001", "0.1", "-0.000001", "1e-7", "123456789012345680000", "1e+21",
                           "-1.5e+300", "0.00001234", "5e-324", "NaN", "-Infinity"}) {
    CHECK(typed::spellFloat(typed::readFloat(text).value_or(0)) == text);
  }
  CHECK(typed::spellFloat(1.1F) == "1.1");
}

TEST_CASE("a moment before 1970, or far from it, is spelled rightly") {
  CHECK(typed::spellMoment(typed::Moment::ofTicks(-1, 6)) == "1969-12-31T23:59:59.999999");
  CHECK(typed::spellMoment({.day = 2'932'896}) == "9999-12-31");
  CHECK(typed::spellMoment({.day = -719'162}) == "0001-01-01");
}

}  // namespace riffle::test
