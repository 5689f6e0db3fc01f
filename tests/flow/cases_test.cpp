#include <filesystem>
#include <fstream>

#include <doctest/doctest.h>

#include "support/flows.hpp"

// e2e/command/cases.test.js runs the same files through `riffle run`, and checks the messages.
namespace riffle::test {
namespace {

Files filesOf(const Json& testCase) {
  Files files;
  for (const auto& [name, content] : testCase["files"].items()) {
    if (content.is_string()) {
      files[name] = content;
    } else {
      const bool isWide = content["encoding"] == "utf-16-le";
      files[name] =
          encoded(content["text"].get<std::string>(), isWide ? "utf-16le" : "windows-1252");
    }
  }
  return files;
}

void check(const Json& testCase) {
  // A query takes SQLite, which only a real host has.
  if (testCase.dump().contains(R"("query":)")) return;
  const Files files = filesOf(testCase);
  Json recipe = recipeFor(files, testCase["steps"]);
  if (testCase.contains("inputs")) recipe["inputs"] = testCase["inputs"];

  const Outcome outcome = run(files, recipe);
  INFO(testCase["id"], outcome.said());
  const Json& expected = testCase["expect"];
  CHECK(outcome.errorCode().empty() == expected.contains("csv"));
  CHECK(parseCsv(outcome.csv) == parseCsv(expected.value("csv", "")));

  for (const size_t chunkBytes : {4, 7, 16, 1024}) {
    const Outcome cramped = run(files, recipe, tinyBudget(chunkBytes));
    CHECK(cramped.csv == outcome.csv);
    CHECK(cramped.report.value("error", Json()) == outcome.report.value("error", Json()));
    CHECK(cramped.report["steps"] == outcome.report["steps"]);
  }
}

}  // namespace

TEST_CASE("the case files pass, with the same bytes under tiny budgets") {
  size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("tests/cases")) {
    for (const Json& testCase : Json::parse(std::ifstream(entry.path()))) {
      check(testCase);
      ++count;
    }
  }
  CHECK(count > 90);
}

}  // namespace riffle::test
