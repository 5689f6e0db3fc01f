#include <doctest/doctest.h>
#include <fmt/format.h>

#include "formats/csv/formulas.hpp"
#include "support/flows.hpp"

namespace riffle::test {
namespace {

Json copyRecipe(const Files& files) {
  return recipeFor(files, R"([{"name": "result", "op": "union", "inputs": ["a"]}])"_json);
}

Outcome saved(const std::string& text, std::string_view output) {
  const Files files{{"a.csv", text}};
  Json recipe = copyRecipe(files);
  recipe["output"] = Json::parse(output);
  return run(files, recipe, tinyBudget());
}

}  // namespace

TEST_CASE("the output's options change how values are written, and not the values") {
  const std::string text = "id,note\n1,\"a,b;é\nc\"\n";
  CHECK(saved(text, R"({"delimiter": ";", "lineEnd": "crlf"})").csv ==
        "id;note\r\n1;\"a,b;é\nc\"\r\n");
  CHECK(saved("id,note\n1,\"a,b\"\n", R"({"file": "x.TSV", "header": false})").csv == "1\ta,b\n");
  CHECK(saved(text, R"({"encoding": "utf-8-bom"})").csv == "\uFEFF" + text);
  CHECK(saved(text, R"({"encoding": "utf-16le"})").csv == encoded("\uFEFF" + text, "utf-16le"));
  CHECK(saved(text, R"({"encoding": "windows-1252"})").csv == encoded(text, "windows-1252"));
}

TEST_CASE("a value that the encoding lacks stops the run") {
  const Outcome outcome = saved("id,city\n1,Bern\n2,Łódź\n", R"({"encoding": "windows-1252"})");
  CHECK(outcome.errorCode() == "unwritable-value");
  CHECK(outcome.report["error"]["line"] == 3);
  CHECK(outcome.csv.empty());
}

TEST_CASE("formulas are told from numbers, phone numbers and dashes") {
  for (const char* text : {"=1+1", "@SUM(A1)", "+cmd|x", "-2+3", "-A1", "=5"})
    CHECK(csv::isFormula(text));
  for (const char* text : {"", "a=b", "-", "-4.5", "-$1,200", "+44 (20) 7946-0000"})
    CHECK_FALSE(csv::isFormula(text));
}

TEST_CASE("formula cells are counted wherever they are, and guarded on request") {
  const std::string text = "=h,n\n=a,-1\nb,\"=c,d\"\n\"x,=y\",\"z\n@w\"\n@e,2\n";
  CHECK(readFile(text).report["result"]["formulaCells"] == 4);
  CHECK(readFile(text, "", tinyBudget(7)).report["result"]["formulaCells"] == 4);
  CHECK(readFile(text).noticeCodes().back() == "formula-cells");
  CHECK(saved(text, R"({"guardFormulas": true})").csv ==
        "'=h,n\n'=a,-1\nb,\"'=c,d\"\n\"x,=y\",\"z\n@w\"\n'@e,2\n");
}

TEST_CASE("any page of the result can be read") {
  std::string text = "id,note\n";
  for (int id = 0; id < 100; ++id) text += fmt::format("{0},\"line\n{0}\"\n", id);
  const Files files{{"a.csv", text}};
  TestHost host(files);
  Job job(host.with(tinyBudget(50)));
  job.begin({.recipe = copyRecipe(files).dump()});
  while (!job.advance()) {
  }
  for (uint64_t first = 0; first < 100; ++first) {
    const Json page = Json::parse(job.page(first, 3, 1, 5));
    REQUIRE(page["rows"].size() == std::min<uint64_t>(3, 100 - first));
    CHECK(page["rows"][0] == Json::array({fmt::format("line\n{}", first)}));
  }
}

TEST_CASE("formula cells are counted wherever they stand") {
  for (size_t padding = 1; padding < 140; ++padding) {
    const std::string row = std::string(padding, 'x') + " - a@b,";
    const std::string text = fmt::format("a,b\n{0}x\n{0}=1\n@x,y\n{0}\"-a,b\"\n{0}+a\n", row);
    REQUIRE(readFile(text).report["result"]["formulaCells"] == 4);
  }
}

}  // namespace riffle::test
