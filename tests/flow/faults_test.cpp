#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/flows.hpp"

namespace riffle::test {
namespace {

// Spills, a shared step, an overflowing group, rows set aside, left order and a second pass.
constexpr const char* kRecipe = R"({"riffle": 1,
  "inputs": [{"name": "a", "file": "a.csv", "badRows": "set-aside"}, {"name": "b", "file": "b.csv"}],
  "steps": [
    {"name": "both", "op": "merge", "inputs": ["a", "b"], "keys": [{"column": "k"}]},
    {"name": "result", "op": "join", "inputs": ["both", "both"], "keys": [{"column": "k"}],
     "order": "left"}],
  "output": {"delimiter": ";"}})";

Files smallFiles() {
  Files files{{"a.csv", "k,v\n1,x,surplus\n"}, {"b.csv", "k,v\n1,b\n2,b\n"}};
  for (int i = 0; i < 18; ++i) files["a.csv"] += fmt::format("{},a{}\n", i * 7 % 5, i);
  return files;
}

}  // namespace

TEST_CASE("whichever call to a file fails, the run ends in that error and has no result") {
  TestHost sound(smallFiles());
  REQUIRE(run(sound, kRecipe, tinyBudget(64)).errorCode().empty());
  REQUIRE(sound.faults.calls > 200);

  for (uint64_t call = 0; call < sound.faults.calls; ++call) {
    CAPTURE(call);
    TestHost host(smallFiles());
    host.faults.failingCall = call;
    const Outcome outcome = run(host, kRecipe, tinyBudget(64));
    REQUIRE(outcome.errorCode() == "injected");
    REQUIRE_FALSE(outcome.report.contains("result"));
  }
}

// LeakSanitizer checks that nothing is left.
TEST_CASE("a run can be dropped at any pause") {
  for (int pauses = 0;; ++pauses) {
    TestHost host(smallFiles());
    Job job(host.with(tinyBudget(1024)));
    job.begin({.recipe = kRecipe});
    bool hasEnded = false;
    for (int i = 0; i < pauses && !hasEnded; ++i) hasEnded = job.advance();
    const double fraction = Json::parse(job.progress())["fraction"];
    REQUIRE((fraction >= 0 && fraction <= 1));
    REQUIRE(Json::parse(job.report()).contains("result") == hasEnded);
    if (hasEnded) break;
  }
}

}  // namespace riffle::test
