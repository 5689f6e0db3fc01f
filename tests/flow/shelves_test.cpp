#include <doctest/doctest.h>
#include <fmt/format.h>

#include "ops/join_options.hpp"
#include "support/flows.hpp"
#include "support/random.hpp"

namespace riffle::test {
namespace {

// A host that keeps its shelves from one run to the next, as the page does.
struct ShelvedHost {
  ShelvedHost(Files files, const Budget& budget) : host(std::move(files)), budget(budget) {
    host.shelves = &shelves;
  }

  Outcome operator()(const Json& recipe) {
    host.inputBytesRead = 0;
    return run(host, recipe.dump(), budget);
  }

  TestHost host;
  Budget budget;
  MemoryScratch scratch{host.faults};
  ScratchSpace space{scratch, budget.chunkBytes};
  Shelves shelves{.copies = {.space = space}};
};

// Unsorted, with ambiguous dates, a misfit, a blank line, a bad row and a late accent.
std::string messyFile(const std::string& name, size_t rows, size_t padding) {
  std::string text = fmt::format("k,day,{}\n", name);
  for (size_t i = 0; i < rows; ++i) {
    text += fmt::format("{},{}/3/2024,{}{}\n", i * 7919 % (rows / 2), 1 + i % 28, i,
                        std::string(padding, 'x'));
  }
  return text + "\nnone,1/3/2024,caf\xE9\n1,2,3,4\n";
}

Files messyFiles(size_t rows, size_t padding) {
  return {{"a.csv", messyFile("v", rows, padding)},
          {"b.csv", messyFile("v", rows, padding + 1)},
          {"c.csv", messyFile("w", rows, padding)}};
}

Json joinAfter(const Files& files, const std::string& operation) {
  Json recipe = recipeFor(files, R"([{"name": "joined", "op": "join", "inputs": ["a", "c"],
                                      "keys": [{"column": "k"}]}])"_json);
  for (Json& input : recipe["inputs"]) input["badRows"] = "set-aside";
  if (operation.empty()) return recipe;
  Json first{{"name", "both"}, {"op", operation}, {"inputs", {"a", "b"}}};
  if (operation == "merge") first["keys"] = {{{"column", "day"}}};
  recipe["steps"][0]["inputs"][0] = "both";
  recipe["steps"].insert(recipe["steps"].begin(), first);
  return recipe;
}

void editAtRandom(Json& recipe, Random& random) {
  Json& join = recipe["steps"].back();
  Json& input = recipe["inputs"][random.below(3)];
  switch (random.below(9)) {
    case 0: join["columns"] = random.oneIn(2) ? Json() : R"([{"name": "w"}])"_json; break;
    case 1: join["keys"][0]["column"] = random.pick({"k", "day"}); break;
    case 2: join["keys"][0]["descending"] = random.oneIn(2); break;
    case 3: join["order"] = random.pick({"key", "left"}); break;
    case 4: std::swap(join["inputs"][0], join["inputs"][1]); break;
    case 5: input["skipFooter"] = random.below(4); break;
    case 6: recipe["steps"][0]["inputs"][0] = random.pick({"a", "b"}); break;
    default: join["type"] = kJoinTypeNames[random.below(kJoinTypeNames.size())];
  }
}

}  // namespace

TEST_CASE("another join type or other columns read only the first rows of each file again") {
  const Files files = messyFiles(60'000, 60);
  for (const char* before : {"", "union", "merge"}) {
    CAPTURE(before);
    // Too small for the rows, so that some are kept in memory and some in Scratch.
    ShelvedHost shelved(files, Budget::of(16 << 20));
    Json recipe = joinAfter(files, before);
    REQUIRE(shelved(recipe).errorCode().empty());
    const uint64_t firstRun = shelved.host.inputBytesRead;

    recipe["steps"].back().update(R"({"type": "left-only", "columns": [{"name": "v"}]})"_json);
    CHECK(shelved(recipe).report["result"]["rows"] == 0);
    CHECK(shelved.host.inputBytesRead < firstRun / 4);
  }
}

TEST_CASE("whatever is changed, a run with the shelves gives what a fresh one does") {
  const Files files = messyFiles(30, 0);
  for (uint32_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    ShelvedHost shelved(files, seed % 2 == 0 ? usualBudget() : tinyBudget(64));
    Json recipe = joinAfter(files, random.pick({"", "union", "merge"}));
    for (int edit = 0; edit < 15; ++edit, editAtRandom(recipe, random)) {
      CAPTURE(recipe);
      const Outcome fresh = run(files, recipe, shelved.budget);
      const Outcome reused = shelved(recipe);
      REQUIRE(reused.csv == fresh.csv);
      REQUIRE(reused.setAside == fresh.setAside);
      REQUIRE(reused.report == fresh.report);
    }
  }
}

TEST_CASE("rows are not reused when the keys' names lead to another delimiter") {
  const Files files{{"a.csv", "id;name,city\n1;b,z\n2;a,x\n3;c,y\n"}};
  ShelvedHost shelved(files, usualBudget());
  Json recipe = recipeFor(files, R"([{"name": "r", "op": "sort", "inputs": ["a"]}])"_json);
  for (const char* key : {"city", "name,city"}) {
    recipe["steps"][0]["keys"] = {{{"column", key}}};
    const Outcome fresh = run(files, recipe);
    REQUIRE(fresh.errorCode().empty());
    CHECK(shelved(recipe).csv == fresh.csv);
  }
}

TEST_CASE("the rows of files that have left the flow leave Scratch") {
  Files files = messyFiles(30, 0);
  const Json before = joinAfter(files, "merge");
  files["d.csv"] = "n\n1\n";
  ShelvedHost shelved(files, tinyBudget(64));
  shelved(before);
  REQUIRE_FALSE(shelved.scratch.isEmpty());
  const Json copy = R"([{"name": "r", "op": "union", "inputs": ["d"]}])"_json;
  CHECK(shelved(recipeFor({{"d.csv", ""}}, copy)).csv == "n\n1\n");
  CHECK(shelved.scratch.isEmpty());
}

TEST_CASE("a run that is dropped at any pause leaves the shelves fit for the next") {
  const Files files = messyFiles(12, 0);
  const Json recipe = joinAfter(files, "merge");
  const Outcome fresh = run(files, recipe);
  bool hasEnded = false;
  for (int pauses = 0; !hasEnded; pauses += 3) {
    ShelvedHost shelved(files, tinyBudget(1024));
    {
      Job job(shelved.host.with(shelved.budget));
      job.begin({.recipe = recipe.dump()});
      for (int i = 0; i < pauses && !hasEnded; ++i) hasEnded = job.advance();
    }
    const Outcome next = shelved(recipe);
    REQUIRE(next.csv == fresh.csv);
    REQUIRE(next.report == fresh.report);
  }
}

TEST_CASE("an input that is found out of order late does not have the other sorted twice") {
  Files files{{"a.csv", "k,v\n"}, {"b.csv", "k\n"}};
  for (int i = 0; i < 60'000; ++i) {
    files["a.csv"] += fmt::format("{},{}\n", 60'000 - i, std::string(60, 'x'));
    files["b.csv"] += fmt::format("{}\n", (i + 1) % 60'000);
  }
  TestHost host(files);
  const Json steps =
      R"([{"name": "r", "op": "join", "inputs": ["a", "b"], "keys": [{"column": "k"}]}])"_json;
  CHECK(run(host, recipeFor(files, steps).dump(), usualBudget()).report["result"]["rows"] ==
        59'999);
  CHECK(host.inputBytesRead < 2 * files["a.csv"].size());
}

}  // namespace riffle::test
