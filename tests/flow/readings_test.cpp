#include <doctest/doctest.h>

#include "support/flows.hpp"

namespace riffle::test {
namespace {

constexpr std::string_view kSort = R"("op": "sort", "keys": [{"column": "k"}])";
constexpr std::string_view kMerge = R"("op": "merge", "keys": [{"column": "k"}])";

// The first step is given, and its result is then sorted by "k".
Outcome sortedAfter(const Files& files, std::string_view firstStep) {
  Json steps =
      R"([{"name": "first"}, {"name": "r", "op": "sort", "inputs": ["first"], "keys": [{"column": "k"}]}])"_json;
  steps[0].update(Json::parse(firstStep));
  return run(files, recipeFor(files, steps));
}

}  // namespace

TEST_CASE("a reading is settled by a value far beyond the sample") {
  std::string filler;
  for (int i = 0; i < 11'000; ++i) filler += "05/05/2020\n";
  const Outcome outcome =
      runStep({{"a.csv", "k\n02/01/2024\n01/02/2024\n" + filler + "12/31/2024\n"}}, kSort);
  CHECK(outcome.csv == "k\n" + filler + "01/02/2024\n02/01/2024\n12/31/2024\n");
  CHECK(outcome.said().empty());
}

TEST_CASE("each input keeps its own reading") {
  const Files files{{"a.csv", "k\n01/02/2024\n25/12/2024\n"},
                    {"b.csv", "k\n01/03/2024\n12/24/2024\n"}};
  CHECK(runStep(files, kMerge).csv == "k\n01/03/2024\n01/02/2024\n12/24/2024\n25/12/2024\n");
  CHECK(sortedAfter(files, R"({"op": "union", "inputs": ["a", "b"]})").errorCode() ==
        "mixed-readings");
}

TEST_CASE("a reading follows its values after the row that settled it is gone") {
  const Files files{{"a.csv", "id,k\n1,02/01/2024\n2,01/02/2024\n3,12/31/2024\n"},
                    {"b.csv", "id\n1\n2\n"}};
  CHECK(sortedAfter(files, R"({"op": "join", "inputs": ["a", "b"], "keys": [{"column": "id"}]})")
            .csv == "id,k\n2,01/02/2024\n1,02/01/2024\n");
}

TEST_CASE("a reading that the recipe gives follows its values too") {
  const Files files{{"a.csv", "k\n1.200\n7\n"}};
  CHECK(sortedAfter(files,
                    R"({"op": "sort", "inputs": ["a"], "keys": [{"column": "k", "decimal": ","}]})")
            .csv == "k\n7\n1.200\n");
}

TEST_CASE("with nothing to go by, the decimal mark follows the delimiter") {
  CHECK(runStep({{"a.csv", "k;v\n1.200;a\n7;b\n"}}, kSort).csv == "k,v\n7,b\n1.200,a\n");
  CHECK(runStep({{"a.csv", "k,v\n1.200,a\n7,b\n"}}, kSort).csv == "k,v\n1.200,a\n7,b\n");
}

TEST_CASE("numbers spelled alike match across delimiters, and are otherwise read with a notice") {
  const Files files{{"a.csv", "k\n1.200\n"}, {"b.csv", "k;v\n1.200;x\n"}};
  CHECK(runStep(files, R"("op": "join", "keys": [{"column": "k"}])").csv == "k,v\n1.200,x\n");
  CHECK(runStep(files, kMerge).noticeCodes().back() == "ambiguous-numbers");
}

TEST_CASE("dates that may be codes get a notice") {
  CHECK(runStep({{"a.csv", "k\n1.2.10\n1.13.10\n"}}, kSort).noticeCodes() ==
        std::vector<std::string>{"dates-or-codes"});
  CHECK(runStep({{"a.csv", "k\n1/2/10\n1/13/10\n"}}, kSort).noticeCodes().empty());
}

TEST_CASE("one column with both readings stops only if a value depends on it") {
  CHECK(runStep({{"a.csv", "k\n25/01/2024\n01/24/2024\n"}}, kSort).csv ==
        "k\n01/24/2024\n25/01/2024\n");
  CHECK(runStep({{"a.csv", "k\n25/01/2024\n01/24/2024\n01/02/2024\n"}}, kSort).errorCode() ==
        "mixed-readings");
}

TEST_CASE("dates in doubt stop a join when the match depends on them, and a later sort") {
  const std::string_view join = R"("op": "join", "keys": [{"column": "k"}])";
  CHECK(runStep({{"a.csv", "k\n01/02/2024\n"}, {"b.csv", "k\n2024-02-01\n"}}, join).errorCode() ==
        "ambiguous-dates");
  const Files alike{{"a.csv", "k\n01/02/2024\n"}, {"b.csv", "k\n1/2/2024\n"}};
  CHECK(runStep(alike, join).noticeCodes() == std::vector<std::string>{"ambiguous-dates"});
  CHECK(sortedAfter(alike, R"({"op": "join", "inputs": ["a", "b"], "keys": [{"column": "k"}]})")
            .errorCode() == "ambiguous-dates");
}

}  // namespace riffle::test
