#include <doctest/doctest.h>

#include "support/flows.hpp"

namespace riffle::test {
namespace {

const Files kVideoFiles{{"a.csv", "Name,City\nShiv,Mumbai\nRaju,Nepal\nKirk,Mumbai\n"},
                        {"b.csv", "Name,Amount\nRaju,200\nShiv,100\n"}};

Json traceOf(const Files& files, const std::string& operation, bool isPromised,
             bool isUnchecked = false) {
  Json recipe = recipeFor(
      files, R"([{"name": "r", "inputs": ["a", "b"], "keys": [{"column": "Name"}]}])"_json);
  recipe["steps"][0]["op"] = operation;
  for (Json& input : recipe["inputs"]) input["sorted"] = isPromised;
  TestHost host(files);
  Job job(host.with(usualBudget()));
  job.beginTrace(recipe.dump(), isUnchecked);
  while (!job.advance()) {
  }
  const Json report = Json::parse(job.report());
  CHECK_FALSE(report.contains("result"));
  return report.contains("error") ? report : Json::parse(job.answer());
}

// "<" for a comparison, and "a4" for a cursor that leaves line 4, with a "+" for each row written.
std::string movesOf(const Json& trace) {
  std::string text;
  size_t rowsOut = 0;
  for (const Json& move : trace["moves"]) {
    if (move["kind"] == "compare") {
      text += std::string_view("<=>").at(move["order"].get<int>() + 1);
    } else {
      text += (move["input"] == 0 ? "a" : "b") + move["line"].dump() +
              (move["kind"] == "disorder" ? "!" : "");
    }
    for (; rowsOut < move["rowsOut"]; ++rowsOut) text += '+';
    text += ' ';
  }
  return text;
}

}  // namespace

TEST_CASE("a trace has each move of a join and of a merge") {
  const Json join = traceOf(kVideoFiles, "join", false);
  CHECK(movesOf(join) == "< a4 = b2 a3+ = b3 a2+ ");
  CHECK(join["rows"] == R"([["Raju", "Nepal", "200"], ["Shiv", "Mumbai", "100"]])"_json);
  CHECK(movesOf(traceOf(kVideoFiles, "merge", false)) == "a4+ a3+ b2+ a2+ b3+ ");
}

TEST_CASE("a trace shows the order check firing, and the row that is lost without it") {
  CHECK(movesOf(traceOf(kVideoFiles, "join", true)) == "a3! ");
  const Json unchecked = traceOf(kVideoFiles, "join", true, true);
  CHECK(movesOf(unchecked) == "> b2 = b3 a2+ < a3 < a4 ");
  CHECK(unchecked["rows"].size() == 1);
}

TEST_CASE("a large step is not traced") {
  Files files = kVideoFiles;
  for (int i = 0; i < 200; ++i) files["b.csv"] += "Zoe,1\n";
  CHECK(traceOf(files, "merge", false)["error"]["code"] == "too-large-to-watch");
}

}  // namespace riffle::test
