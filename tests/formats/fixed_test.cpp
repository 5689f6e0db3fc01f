#include <doctest/doctest.h>

#include "support/flows.hpp"

namespace riffle::test {

TEST_CASE("widths are proposed from the gaps, below any title") {
  const std::string table = "id  full name    paid\n 1  Zoë Ames     9.50\n22  Bo Lind    120.00\n";
  const std::string csv = "id,full name,paid\n1,Zoë Ames,9.50\n22,Bo Lind,120.00\n";
  CHECK(convertFile("a.txt", table).csv == csv);
  CHECK(convertFile("a.txt", table).noticeCodes() ==
        std::vector<std::string>{"fixed-width-guessed"});
  CHECK(convertFile("a.prn", "Payments for March\n\n" + table).csv == csv);
  CHECK(convertFile("a.txt", "Payments for March\n" + table, R"("format": "fixed")").csv == csv);
  CHECK(convertFile("a.txt", "id   name\n---- ------\n   1 A B  C\n").csv == "id,name\n1,A B  C\n");
  CHECK(convertFile("a.txt", "full name\nAnna Berg\nOmar Said\n").csv ==
        "full name\nAnna Berg\nOmar Said\n");
}

TEST_CASE("a footer that the widths cut into pieces is still noticed") {
  const std::string results =
      "id     name\n------ ----\n1      Ann\n\n(1 row affected)\n\nCompletion time: 10:00\n";
  CHECK(convertFile("a.rpt", results).said().contains(R"(set "skipFooter" to 3)"));
}

TEST_CASE("given widths count characters, and rows need no line ends") {
  CHECK(convertFile("a.txt", "idnm\r\n01é\r\n02ab\r\n", R"("widths": [2, 2])", "", tinyBudget(4))
            .csv == "id,nm\n01,é\n02,ab\n");
  CHECK(convertFile("a.txt", "idnm01é 02ab", R"("widths": [2, 2])", "", tinyBudget(4)).csv ==
        "id,nm\n01,é\n02,ab\n");
}

TEST_CASE("no value is cut to fit a width") {
  CHECK(convertFile("a.txt", "idnm\n01ab\n02abc\n", R"("widths": [2, 2])")
            .said()
            .starts_with("a.txt, line 3:"));
  std::string late = "id  item\n";
  for (int i = 0; i < 9000; ++i) late += "1   tack\n";
  CHECK(convertFile("a.txt", late + "12345 peg\n").said().contains("a.txt, line 9002:"));
  for (const char* value : {"long", " a", "\"a\nb\""}) {
    CHECK(convertFile("a.csv", std::string("a,b\n") + value + ",1\n", "", R"("widths": [3, 0])")
              .errorCode() == "unwritable-value");
  }
}

TEST_CASE("fixed width is written padded") {
  CHECK(convertFile("a.csv", "a,b\né,10\n,2\n", "", R"("widths": [3, 0])").csv ==
        "a  b\né  10\n   2\n");
  CHECK(convertFile("a.csv", "a,b\nxy,10\n", "", R"("format": "fixed")").csv == "a   b \nxy  10\n");
}

}  // namespace riffle::test
