#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/flows.hpp"

namespace riffle::test {
namespace {

Files twoFiles() { return {{"a.csv", "id,item\n2,axe\n10,awl\n"}, {"b.csv", "id,qty\n2,5\n"}}; }

std::string errorFor(const std::string& recipe) {
  TestHost host(twoFiles());
  return run(host, recipe, usualBudget()).said();
}

Json withFix(Json recipe, const Json& fix) {
  for (const Json& edit : fix["edits"]) {
    const Json::json_pointer path(edit["path"].get<std::string>());
    if (edit.contains("value")) {
      recipe[path] = edit["value"];
    } else {
      recipe[path.parent_pointer()].erase(path.back());
    }
  }
  return recipe;
}

}  // namespace

TEST_CASE("a malformed recipe is refused with its place and what was probably meant") {
  CHECK(errorFor("{\n\"riffle\": 1,\n\"inputs\": [,]}").contains("line 3: This is not valid JSON"));
  CHECK(errorFor("").contains("ends too early"));
  CHECK(errorFor("[]").contains("must be an object"));
  CHECK(errorFor(R"({"riffle": 2})").contains("reads version 1"));
  CHECK(errorFor(R"({"riffle": 1, "riffle": 1})").contains("given twice"));
  CHECK(errorFor(std::string(100'000, '[')).contains("256 levels"));

  const auto errorIn = [](std::string_view step) { return runStep(twoFiles(), step).said(); };
  CHECK(
      errorIn(R"("op": "jion")")
          .contains(R"(steps[0].op is "jion", which is not a choice here. Did you mean "join"?)"));
  CHECK(errorIn(R"("op": "join", "keys": [{"colum": "id"}])")
            .contains(R"(steps[0].keys[0] has an unknown field, "colum". Did you mean "column"?)"));
  CHECK(errorIn(R"("op": "join", "keys": [{"column": ["id"]}])")
            .contains("has 1 item, but the step has 2 inputs"));
  CHECK(errorIn(R"("op": "join", "keys": [{"column": "id", "descending": "yes"}])")
            .contains("true or false"));
  CHECK(errorIn(R"("op": "sort", "keys": [{"column": "id"}])").contains("A sort takes one"));
  CHECK(errorIn(R"("op": "merge", "keys": [])").contains("at least one key"));
  CHECK(errorIn(R"("op": "union", "columns": [{"name": "x", "from": ["itme", null]}])")
            .contains(R"(Did you mean "item"?)"));
}

// Users keep their recipes, so this one must run unchanged in every later release.
TEST_CASE("a version 1 recipe with every field runs") {
  TestHost host(
      {{"a.txt", "title\n'k'~v\n1,5~'it\\'s'\n2~b~bad\n3~c\nend\n"}, {"b.tsv", "1.5\tx\n-\ty\n"}});
  const Outcome outcome = run(host, R"({"riffle": 1,
    "inputs": [
      {"name": "a", "file": "a.txt", "format": "csv", "encoding": "utf-8", "delimiter": "~",
       "quote": "'", "escape": "\\", "header": true, "skipLines": 1, "skipFooter": 1,
       "sorted": true, "badRows": "set-aside"},
      {"name": "b", "file": "b.tsv", "format": "tsv", "header": false}],
    "steps": [
      {"name": "j", "op": "join", "inputs": ["a", "b"], "type": "full", "matches": "first",
       "expect": "one-to-one", "order": "left", "emptyKeysMatch": true, "indicatorColumn": "side",
       "keys": [{"column": ["k", "column1"], "as": "number", "decimal": [",", "."],
                 "dateOrder": "dmy", "emptyValues": ["-"], "emptyLast": true}]},
      {"name": "m", "op": "merge", "inputs": ["j", "j"], "distinct": true, "sourceColumn": "from",
       "keys": [{"column": "side", "ignore": ["case"], "descending": true}],
       "columns": [{"name": "side"}, {"name": "text", "from": ["v", null]}]}],
    "output": {"format": "csv", "file": "out.txt", "delimiter": ";", "header": true,
               "lineEnd": "crlf", "encoding": "utf-8-bom", "guardFormulas": true}})",
                              usualBudget());
  CHECK_MESSAGE(outcome.csv == "\uFEFFside;text;from\r\nright;;j\r\nleft;c;j\r\nboth;it's;j\r\n",
                outcome.said());
}

TEST_CASE("a thousand inputs and a thousand steps run, and one more is refused") {
  Files files;
  for (size_t i = 0; i < kMostInputs; ++i)
    files[fmt::format("f{:04}.csv", i)] = fmt::format("k\n{}\n", i % 3);
  const std::string merge = R"("op": "merge", "keys": [{"column": "k"}], "distinct": true)";
  CHECK(runStep(files, merge, Budget::of(16 << 20)).csv == "k\n0\n1\n2\n");
  files["more.csv"] = "k\n";
  CHECK(runStep(files, merge).said().contains("the limit is 1,000"));

  Json steps;
  for (size_t i = 0; i < kMostSteps; ++i) {
    steps.push_back({{"name", std::to_string(i)},
                     {"op", "union"},
                     {"inputs", {i == 0 ? "a" : std::to_string(i - 1)}}});
  }
  const Outcome chained = run(twoFiles(), recipeFor(twoFiles(), steps), Budget::of(16 << 20));
  CHECK(chained.csv == twoFiles()["a.csv"]);
  CHECK(chained.said().contains(R"(No rows of "b" reach the result)"));
}

TEST_CASE("each fix that a notice or an error offers removes it") {
  const Json recipe = recipeFor(
      twoFiles(),
      R"([{"name": "r", "op": "join", "inputs": ["a", "b"], "keys": [{"column": "id"}]}])"_json);
  Json promised = recipe;
  promised["inputs"][0]["sorted"] = true;
  const std::vector<std::pair<std::string, Json>> troubles{
      {"id,v\n02,a\n", recipe},
      {"id,v\n2,a,b\n2,c\n", recipe},
      {"id,v\n2,\"a\n", recipe},
      {"idd,v\n2,a\n", recipe},
      {"id,v\n2,a\nn/a,b\n2,c\n", recipe},
      {"id,v\n2,a\nTotal,1\n", recipe},
      {"Title\n\nid,v\n2,=a\n", recipe},
      {"id,v\n10,a\n2,b\n", promised},
      {"id,v\n01/02/2024,a\n2024-01-01,b\n", recipe}};
  for (const auto& [text, troubled] : troubles) {
    Files files = twoFiles();
    files["a.csv"] = text;
    const Outcome before = run(files, troubled);
    Json said = before.report["notices"];
    if (before.report.contains("error")) said.push_back(before.report["error"]);
    REQUIRE_MESSAGE(!said.empty(), text);
    for (const Json& diagnostic : said) {
      CHECK_FALSE(diagnostic["remedy"].get<std::string>().empty());
      for (const Json& fix : diagnostic["fixes"]) {
        const Outcome after = run(files, withFix(troubled, fix));
        INFO(text, fix["label"], after.said());
        CHECK(after.errorCode() != "bad-recipe");
        CHECK_FALSE(after.said().contains(diagnostic["message"].get<std::string>()));
      }
    }
  }
}

TEST_CASE("a broken promise names the two keys and the types that would order them") {
  const Files files{{"a.csv", "k\n1\n10\n2\n"}};
  Json recipe = recipeFor(
      files, R"([{"name": "r", "op": "sort", "inputs": ["a"], "keys": [{"column": "k"}]}])"_json);
  recipe["inputs"][0]["sorted"] = true;
  CHECK(
      run(files, recipe).said() ==
      R"(a.csv, line 4: The input is marked as sorted, but "2" comes after "10". These two would be in )"
      R"(order with "as": "text" or "bytes". Remove "sorted", and Riffle sorts it.)");
}

}  // namespace riffle::test
