#include <doctest/doctest.h>

#include "ops/naive.hpp"

namespace riffle::test {

TEST_CASE("sort and merge agree with a stable sort of all rows") {
  for (uint32_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const NaiveKeys keys = NaiveKeys::random(random);
    const bool distinct = random.oneIn(3);
    const size_t inputCount = 1 + random.below(5);
    Json step{{"name", "result"},
              {"op", inputCount == 1 ? "sort" : "merge"},
              {"keys", keys.json()},
              {"distinct", distinct},
              {"emptyKeysMatch", keys.emptyKeysMatch}};
    Files files;
    Json recipe{{"riffle", 1}};
    Cells rows;
    for (size_t i = 0; i < inputCount; ++i) {
      const std::string name(1, static_cast<char>('a' + i));
      const Cells more =
          addRandomInput(name, "row", seed % 10 == 0 ? 400 : 40, keys, random, files, recipe);
      rows.insert(rows.end(), more.begin(), more.end());
      step["inputs"].push_back(name);
    }
    recipe["steps"] = Json::array({step});

    keys.sort(rows);
    Cells expected;
    for (const Line& row : rows) {
      if (!distinct || expected.empty() || !keys.match(expected.back(), row))
        expected.push_back(row);
    }
    const Outcome outcome = run(files, recipe, randomBudget(random));
    REQUIRE_MESSAGE(outcome.csv == "t,n,row\n" + writeCsv(expected), outcome.said());

    size_t accounted = expected.size();
    for (const Json& input : outcome.report["steps"][0]["inputs"])
      accounted += input["duplicates"].get<size_t>();
    REQUIRE(accounted == rows.size());
  }
}

TEST_CASE("the report says which inputs were already sorted") {
  const Files files{{"a.csv", "k\n1\n2\n3\n"}, {"b.csv", "k\n1\n2\n3\n4\n5\n6\n0\n"}};
  for (const Budget& budget : {usualBudget(), tinyBudget()}) {
    const Json inputs = runStep(files, R"("op": "merge", "keys": [{"column": "k"}])", budget)
                            .report["steps"][0]["inputs"];
    CHECK(inputs[0]["alreadySorted"] == true);
    CHECK(inputs[1]["alreadySorted"] == false);
  }
}

TEST_CASE("a sorted input is streamed, and an unsorted one past the budget is spilled") {
  const auto scratchBytesFor = [](int step) {
    std::string text = "k\n";
    for (int i = 0; i < 500; ++i) text += fmt::format("{}\n", i * step % 503);
    const Files files{{"a.csv", text}};
    TestHost host(files);
    const Json steps =
        R"([{"name": "r", "op": "sort", "inputs": ["a"], "keys": [{"column": "k"}]}])"_json;
    CHECK(run(host, recipeFor(files, steps).dump(), tinyBudget()).errorCode().empty());
    return host.scratch.bytesWritten;
  };
  CHECK(scratchBytesFor(1) == 500 * sizeof(csv::RowTag));
  // Records of under 30 bytes each, so this takes a second pass.
  CHECK(scratchBytesFor(101) > 500 * 45);
}

TEST_CASE("empty keys can go last, and have other spellings") {
  const Files files{{"a.csv", "k,n\n\\N,1\n5,2\n,3\n10,4\n"}};
  CHECK(runStep(
            files,
            R"("op": "sort", "keys": [{"column": "k", "emptyLast": true, "emptyValues": ["\\N"]}])")
            .csv == "k,n\n5,2\n10,4\n\\N,1\n,3\n");
}

TEST_CASE("keys that differ at any depth are merged in order, and equal ones in input order") {
  Random random(1);
  Cells rows;
  for (int i = 0; i < 300; ++i) {
    const size_t shared = random.oneIn(4) ? 5100 + random.below(20) : random.below(12);
    rows.push_back(
        {std::string(shared, 'a') + random.text({"a", "b"}, 2) + "c", std::to_string(i)});
  }
  const Files files{{"a.csv", "k,n\n" + writeCsv(rows)}};
  std::ranges::stable_sort(rows, {}, [](const Line& row) { return row.front(); });
  Budget manyRuns = tinyBudget(1024);
  manyRuns.sortBytes = manyRuns.mergeBytes = 1 << 24;
  CHECK(runStep(files, R"("op": "sort", "keys": [{"column": "k"}])", manyRuns).csv ==
        "k,n\n" + writeCsv(rows));
}

}  // namespace riffle::test
