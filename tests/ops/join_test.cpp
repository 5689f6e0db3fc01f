#include <doctest/doctest.h>

#include "ops/join_options.hpp"
#include "ops/naive.hpp"

namespace riffle::test {
namespace {

struct NaiveJoin {
  NaiveKeys keys;
  std::string type;
  std::string matches;
  bool keepsLeftOrder;

  // Rows of: t, n, the left row's name, the right row's name, the side.
  [[nodiscard]] Cells operator()(const Cells& left, const Cells& right) const {
    Cells rows;
    std::vector<bool> isUsed(right.size());
    for (const Line& row : left) {
      const size_t before = rows.size();
      for (size_t r = 0; r < right.size(); ++r) {
        const bool hasMatch = rows.size() > before;
        if (!keys.match(row, right[r]) || (matches == "pair" && (hasMatch || isUsed[r]))) continue;
        isUsed[r] = true;
        if (matches == "all" || !hasMatch)
          rows.push_back({row[0], row[1], row[2], right[r][2], "both"});
      }
      if (rows.size() == before) rows.push_back({row[0], row[1], row[2], "", "left"});
    }
    for (size_t r = 0; r < right.size(); ++r) {
      if (!isUsed[r]) rows.push_back({right[r][0], right[r][1], "", right[r][2], "right"});
    }
    const std::map<std::string, std::string> sidesKept{
        {"inner", "both"},           {"left", "both left"}, {"right", "both right"},
        {"full", "both left right"}, {"left-only", "left"}, {"right-only", "right"},
        {"unmatched", "left right"}};
    std::erase_if(rows, [&](const Line& row) { return !sidesKept.at(type).contains(row.back()); });
    if (!keepsLeftOrder) keys.sort(rows);
    return rows;
  }
};

std::string repeated(const std::string& header, const std::string& row, size_t count) {
  std::string text = header;
  for (size_t i = 0; i < count; ++i) text += row;
  return text;
}

Json nearMissesOf(const std::string& left, const std::string& right) {
  const Outcome outcome = runStep({{"a.csv", "k\n" + left}, {"b.csv", "k\n" + right}},
                                  R"("op": "join", "keys": [{"column": "k"}])");
  Json rowsByKind = Json::object();
  for (const Json& miss : outcome.report["steps"][0]["nearMisses"])
    rowsByKind[miss["kind"]] = miss["rows"];
  return rowsByKind;
}

}  // namespace

TEST_CASE("every kind of join agrees with nested loops, and accounts for every row") {
  for (uint32_t seed = 0; seed < 420; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const NaiveJoin join{.keys = NaiveKeys::random(random),
                         .type = std::string(kJoinTypeNames[seed % kJoinTypeNames.size()]),
                         .matches = random.pick({"all", "all", "first", "pair"}),
                         .keepsLeftOrder = random.oneIn(4)};
    Files files;
    Json recipe = R"({"riffle": 1, "steps": [{"name": "result", "op": "join", "inputs": ["a", "b"],
        "indicatorColumn": "side", "columns": [{"name": "l"}, {"name": "r"}]}]})"_json;
    const std::array sides{addRandomInput("a", "l", 40, join.keys, random, files, recipe),
                           addRandomInput("b", "r", 40, join.keys, random, files, recipe)};
    recipe["steps"][0].update({{"keys", join.keys.json()},
                               {"type", join.type},
                               {"matches", join.matches},
                               {"emptyKeysMatch", join.keys.emptyKeysMatch},
                               {"order", join.keepsLeftOrder ? "left" : "key"}});

    Cells expected = join(sides[kLeft], sides[kRight]);
    for (Line& row : expected) row.erase(row.begin(), row.begin() + 2);
    const Outcome outcome = run(files, recipe, randomBudget(random));
    REQUIRE_MESSAGE(outcome.csv == "l,r,side\n" + writeCsv(expected), outcome.said());

    const Json& step = outcome.report["steps"][0];
    for (const size_t side : {kLeft, kRight}) {
      const Json& input = step["inputs"][side];
      const auto count = [&](const char* field) { return input[field].get<size_t>(); };
      REQUIRE(count("rows") == sides[side].size());
      REQUIRE(count("matched") + count("unmatched") + count("duplicates") == count("rows"));
    }
    for (const auto& [type, rows] : step["rowsByType"].items()) {
      NaiveJoin other = join;
      other.type = type;
      if (seed % 5 == 0) REQUIRE(rows == other(sides[kLeft], sides[kRight]).size());
    }
  }
}

TEST_CASE("a runaway join is refused with its exact size, and a large one that is meant is not") {
  const std::string join = R"("op": "join", "keys": [{"column": "k"}])";
  const std::string crowded = repeated("k\n", "x\n", 100'000);
  const Outcome refused = runStep({{"a.csv", crowded}, {"b.csv", crowded}}, join);
  CHECK(refused.errorCode() == "runaway-join");
  CHECK(refused.said().contains("10,000,000,000 rows"));
  CHECK(refused.said().contains("\"x\" (100,000 × 100,000 rows)"));

  const Files large{{"a.csv", repeated("k\n", "x\n", 150)},
                    {"b.csv", repeated("k\n", "x\n", 1100)}};
  const Outcome written = runStep(large, join);
  CHECK(written.csv == repeated("k\n", "x\n", 165'000));
  CHECK(written.noticeCodes() == std::vector<std::string>{"many-to-many"});
  CHECK(runStep(large, join + R"(, "expect": "many-to-many")").noticeCodes().empty());
}

TEST_CASE("expect names the repeated key's two lines, and allows repeated empty keys") {
  const Files files{{"a.csv", "k,n\nx,1\n,2\n,3\n"}, {"b.csv", "k,n\ny,1\nx,2\ny,3\n"}};
  const std::string join = R"("op": "join", "keys": [{"column": "k"}], "expect": )";
  CHECK(runStep(files, join + R"("one-to-many")").errorCode().empty());
  CHECK(runStep(files, join + R"("one-to-one")")
            .said()
            .contains("b.csv, line 4: The key \"y\" is also on line 2"));
}

TEST_CASE("near misses count the unmatched rows of each side that would match") {
  CHECK(nearMissesOf("oak\nOAK\nOAK\nElm\n", "oak\nelm\nash\n") == R"({"case": [3, 1]})"_json);
  CHECK(nearMissesOf("café\n", "cafe\n") == R"({"accents": [1, 1]})"_json);
  CHECK(nearMissesOf("José\n", "JOSE\n") == R"({"case-and-accents": [1, 1]})"_json);
  CHECK(nearMissesOf("007\n8\n", "7\n8\n") == R"({"number-spelling": [1, 1]})"_json);
  CHECK(nearMissesOf("new york\nnewark\n", "newyork\n") == R"({"spaces": [1, 1]})"_json);
  CHECK(nearMissesOf("555-1234\n1\n", "5551234\n2\n") == R"({"punctuation": [1, 1]})"_json);
  CHECK(nearMissesOf("St. Paul\n", "STPAUL\n") == R"({"all": [1, 1]})"_json);
  CHECK(nearMissesOf("a\nA\n-\n", "a\nA\n--\n") == Json::object());
}

TEST_CASE("near misses among many keys come from a stated sample") {
  Files files{{"a.csv", "k\n"}, {"b.csv", "k\n"}};
  for (int i = 0; i < 4000; ++i) {
    files["a.csv"] += fmt::format("lot {}\n", i);
    files["b.csv"] += fmt::format("lot{}\n", i);
  }
  const Outcome outcome =
      runStep(files, R"("op": "join", "keys": [{"column": "k"}])", Budget::of(16 << 20));
  const Json& miss = outcome.report["steps"][0]["nearMisses"][0];
  CHECK(miss["sampledOneIn"] > 1);
  CHECK(miss["rows"][0].get<double>() * miss["sampledOneIn"].get<double>() ==
        doctest::Approx(4000).epsilon(0.15));
  CHECK(outcome.said().contains("In a sample of 1 key in"));
}

}  // namespace riffle::test
