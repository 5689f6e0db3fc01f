#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/flows.hpp"
#include "support/random.hpp"

namespace riffle::test {
namespace {

using Codes = std::vector<std::string>;

// Far more rows than detection looks at.
std::string plainRows() {
  std::string text = "id,item\n";
  for (int id = 2; id < 12'000; ++id) text += fmt::format("{},peg\n", id);
  return text;
}

}  // namespace

TEST_CASE("any table, saved in any usual way, reads back the same at any chunk size") {
  for (uint32_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Cells table{{"id", "note", "place"}};
    for (size_t id = 0, count = 1 + random.below(12); id < count; ++id) {
      const auto cell = [&] {
        return random.text({"a", "é€", " ", ",", ";", "\t", "|", "\"", "\r\n", "\n", "1,5"}, 3);
      };
      table.push_back({std::to_string(id), cell(), cell()});
    }
    const std::string delimiter = random.pick({",", ";", "\t", "|"});
    const std::string lineEnd = random.pick({"\n", "\r\n", "\r"});
    std::string text = writeCsv(table, delimiter, lineEnd, random.oneIn(3));
    if (random.oneIn(3)) text.resize(text.size() - lineEnd.size());
    const std::string encoding = random.pick({"utf-8", "utf-16le", "windows-1252"});
    if (encoding == "utf-16le" || (encoding == "utf-8" && random.oneIn(2)))
      text.insert(0, "\uFEFF");

    const Outcome outcome = readFile(encoded(text, encoding), "", tinyBudget(4 + random.below(40)));
    CAPTURE(outcome.said());
    REQUIRE(outcome.csv == writeCsv(table));
  }
}

TEST_CASE("what first appears far into a file is read rightly") {
  const std::string rows = plainRows();
  CHECK(readFile(rows + "0,cr\xE8me\n").csv == rows + "0,crème\n");
  CHECK(readFile(rows + "0,crème\n").csv == rows + "0,crème\n");
  CHECK(readFile(rows + "0,\"a,\nb\"\n").csv == rows + "0,\"a,\nb\"\n");
}

TEST_CASE("a change of encoding stops the run at its line") {
  const std::string rows = plainRows();
  for (const auto& [early, late] : {std::pair("é", "\xE9"), std::pair("\xE9", "é")}) {
    const Outcome outcome =
        readFile(fmt::format("id,{0}{0}\n{1}0,{2}x\n", early, rows.substr(8), late));
    CHECK(outcome.errorCode() == "bad-encoding");
    CHECK(outcome.report["error"]["line"] == 12'000);
  }
}

TEST_CASE("lines are counted as an editor counts them") {
  const Outcome outcome =
      readFile("Title\r\n\r\nid,note\r\n1,\"a\r\nb\rc\"\r\n\r\n2,x,y\r\n", "", tinyBudget());
  CHECK(outcome.errorCode() == "surplus-field");
  CHECK(outcome.report["error"]["line"] == 8);
}

TEST_CASE("titles are told from headers") {
  const std::string clean = "id,item,tone\n1,peg,red\n2,tack,blue\n";
  for (const char* title :
       {"Stock\n", "Stock list, March\n\n", "Report:,Stock\nDate:,2024-03-01\n\n",
        "\"Stock, March\",,\n,,\n", "# exported 2024-03-01\n", "Stock; all; March\n\n"}) {
    CAPTURE(std::string(title));
    const Outcome outcome = readFile(title + clean);
    CHECK(outcome.csv == clean);
    CHECK(outcome.noticeCodes() == Codes{"title-skipped"});
  }
  CHECK(readFile("id,,\n1,peg,red\n2,tack,blue\n").csv ==
        "id,column2,column3\n1,peg,red\n2,tack,blue\n");
  CHECK(readFile("id,item\n1,peg,x\n2,tack,y\n").errorCode() == "surplus-field");
  CHECK(readFile("Staff, March\n\nname,city\nann,rome\n").csv == "name,city\nann,rome\n");
  CHECK(readFile("kg\n2,5\n3,25\n").csv == "kg\n\"2,5\"\n\"3,25\"\n");
}

TEST_CASE("no row of the table is taken for a title") {
  const auto rowsIn = [](const std::string& text) {
    return readFile(text).report["result"]["rows"];
  };
  CHECK(rowsIn("name,score\nAnn,5\n\nBob,absent\nCy,6\n") == 3);
  CHECK(rowsIn("name,team,score\nAnn,red\nBob,blue,absent\nCy,red,6\nDi,red,7\n") == 4);
  CHECK(rowsIn("name,team,score\r\r\nBob,blue,NA\r\r\nCy,red,6\r\r\nDi,red,7\r\r\n") == 3);
  CHECK(rowsIn("1,Ann,,\n2,Bob,,\n3,Cy,x,y\n4,Di,z,w\n5,Ed,z,w\n") == 5);
  CHECK(rowsIn("name\nSmith, John\nDoe, Jane\nRoe, Rick\n") == 3);
  CHECK(rowsIn("address\n1 Main St\n2 High St, Leeds\n3 Low Rd, York\n4 X St, Hull\n") == 4);
  CHECK(readFile("name,city\nAl,Rome\nBo,Oslo,Norway,EU\nCy,Bern,Swiss,EU\nDi,Graz,Austria,EU\n")
            .errorCode() == "surplus-field");
}

TEST_CASE("the recipe's names find the header below any short title") {
  for (const char* title : {"Sales report, Q1\n", "Sales,North\n", "id,17\n\n"}) {
    const Outcome outcome = runStep({{"a.csv", std::string(title) + "id,name\n2,a\n1,b\n"}},
                                    R"("op": "sort", "keys": [{"column": "id"}])");
    CHECK_MESSAGE(outcome.csv == "id,name\n1,b\n2,a\n", std::string(title));
  }
}

TEST_CASE("the delimiter of a file without a header is the one that makes its columns") {
  const auto columnsIn = [](const std::string& text) {
    return readFile(text, R"("header": false)").report["inputs"][0]["columns"].size();
  };
  CHECK(columnsIn("7\n2,a,5\n1,b,6\n") == 3);
  CHECK(columnsIn("1,Ann,a|b\n2,Bob,c|d\n") == 3);
  CHECK(columnsIn("1,5;2,5\n3,5;4,5\n") == 2);
}

TEST_CASE("a bad row points to the option that would read it") {
  for (const auto& [row, option] :
       {std::pair(R"(1, "a, b")", "delimiter"), std::pair("1,'a,b'", "quote"),
        std::pair(R"(1,"a\"b")", "escape")}) {
    const Outcome outcome = readFile(fmt::format("id,item\n{}\n", row));
    CHECK(outcome.report["error"]["fixes"][0]["edits"][0]["path"] ==
          fmt::format("/inputs/0/{}", option));
  }
}

TEST_CASE("a header is told from data") {
  const auto hasHeader = [](const std::string& text) {
    return readFile(text).report["inputs"][0]["reading"]["header"].get<bool>();
  };
  CHECK(hasHeader("name,city\nann,rome\n"));
  CHECK(hasHeader("id,q1,q2\n1,5,6\n2,7,8\n"));
  CHECK(hasHeader("shop,2024-01-31,2024-02-29\nnorth,5,6\n"));
  CHECK(hasHeader("id,address1\n"));
  CHECK(hasHeader(",0,1\n0,5,6\n1,7,1\n"));
  CHECK(readFile("1,Ann,NULL\n2,Bob,5\n").noticeCodes() == Codes{"doubtful-header"});
  CHECK_FALSE(hasHeader("ann,2019,2020\nbob,2017,2021\n"));
  CHECK_FALSE(hasHeader("AB-1,2024-01-31,\nCD-22,2024-02-29,x\n"));
}

TEST_CASE("delimiters after the last column make no column, unless it has a value somewhere") {
  CHECK(readFile("id,item,,\n1,peg,,\n").csv == "id,item\n1,peg\n");
  const Outcome late = readFile("id,item,,\n" + plainRows().substr(8) + "0,peg,x,\n");
  CHECK(late.csv.starts_with("id,item,column3\n"));
  CHECK(late.csv.ends_with("0,peg,x\n"));
}

TEST_CASE("a footer is kept with a notice, and skipped on request") {
  const std::string table = "id,n\na,1\nb,2\n";
  for (const char* footer : {"Total,3\n", "\n(2 rows affected)\n\n", "Total,3\r\n,\r\n",
                             "\n(2 rows affected)\n\nCompletion time: 10:00\n"}) {
    const Json notice = readFile(table + footer).report["notices"].back();
    REQUIRE(notice["code"] == "footer-kept");
    const std::string skip = R"("skipFooter": )" + notice["fixes"][0]["edits"][0]["value"].dump();
    CHECK(readFile(table + footer, skip, tinyBudget(5)).csv == table);
  }
  CHECK(readFile("id,n\nTotal,3\na,1\n").noticeCodes().empty());
  CHECK(readFile(table + "\x1A").csv == table);
  CHECK(readFile(table, R"("skipFooter": 5)").errorCode() == "all-lines-skipped");
}

TEST_CASE("two stray quotes that swallow rows get a notice") {
  CHECK(readFile("id,item\n1,\"axe\n2,awl\n3,adze\"\n").noticeCodes() == Codes{"suspect-quotes"});
  CHECK(readFile("id,item\n1,\"axe\nand awl\"\n").noticeCodes().empty());
}

TEST_CASE("bad rows are set aside as written, below their header") {
  const Outcome outcome =
      readFile("id;item\n1;\"peg\"s\n2;tack\n3;a;b\n", R"("badRows": "set-aside")", tinyBudget());
  CHECK(outcome.csv == "id,item\n2,tack\n");
  CHECK(outcome.setAside == "id;item\n1;\"peg\"s\n3;a;b\n");
  CHECK(readFile("id,item\n1,\"peg\n2,tack\n", R"("badRows": "set-aside")").errorCode() ==
        "unclosed-quote");
}

TEST_CASE("an empty value in a one-column file is kept, and a blank line is counted") {
  const Outcome outcome = readFile("name\nann\n\"\"\n\nbob\n\n");
  CHECK(outcome.csv == "name\nann\n\"\"\nbob\n");
  CHECK(outcome.report["inputs"][0]["blankRows"] == 2);
  CHECK(readFile("name\nann\n\n\n").noticeCodes().empty());
}

TEST_CASE("what is not delimited text, or is past a limit, is refused") {
  Random random(1);
  std::string noise(2000, 0);
  for (char& byte : noise) byte = static_cast<char>(random.below(256));
  CHECK(readFile(noise).errorCode() == "binary-file");
  CHECK(readFile("%PDF-1.7").errorCode() == "other-format");
  CHECK(readFile(std::string(kMostColumns, ',') + "x\n").errorCode() == "too-many-columns");

  const std::string tooLong(tinyBudget().rowBytes + 1, 'x');
  CHECK(readFile("a\n" + tooLong + "\nb\n", "", tinyBudget()).errorCode() == "row-too-long");
  CHECK(readFile("a\n" + tooLong.substr(1) + "\nb\n", "", tinyBudget()).errorCode().empty());
  CHECK(readFile("a\n\"" + tooLong + tooLong, "", tinyBudget()).errorCode() == "unclosed-quote");
}

}  // namespace riffle::test
