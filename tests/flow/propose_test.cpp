#include <doctest/doctest.h>

#include "support/flows.hpp"

namespace riffle::test {
namespace {

// The proposed steps, once they have been seen to run.
Json proposalFor(const Files& files, std::string_view operation = "") {
  TestHost host(files);
  Json steps;
  const std::string inputs = recipeFor(files, {})["inputs"].dump();
  Job job(host.with(usualBudget()));
  job.beginProposal(inputs, std::string(operation));
  while (!job.advance()) {
  }
  for (const Json& proposed : Json::parse(job.answer())) {
    steps.push_back(proposed["step"]);
  }
  CHECK(run(files, recipeFor(files, steps)).errorCode().empty());
  return steps;
}

Json keysFor(const std::string& orders, const std::string& people) {
  return proposalFor({{"a_orders.csv", orders}, {"customers.csv", people}})[0]["keys"];
}

}  // namespace

TEST_CASE("one file is sorted, and files with the same columns are merged") {
  CHECK(proposalFor({{"a.csv", "id,v\n1,x\n"}})[0]["op"] == "sort");
  const Files months{{"a.csv", "day,v\n1,x\n"}, {"b.csv", "V,Day\ny,2\n"}, {"c.csv", ""}};
  CHECK(
      proposalFor(months) ==
      R"([{"name": "merged", "op": "merge", "inputs": ["a", "b", "c"], "keys": [{"column": "day"}]}])"_json);
  CHECK(proposalFor(months, "union")[0]["op"] == "union");
}

TEST_CASE("join keys come from names, uniqueness and shared values") {
  CHECK(keysFor("id,customer_id,qty\n1,2,1\n2,2,2\n3,1,3\n", "id,name\n1,ann\n2,bob\n3,cy\n") ==
        R"([{"column": ["customer_id", "id"]}])"_json);
  CHECK(keysFor("n,buyer\n1,ann@x\n2,bob@x\n3,ann@x\n", "age,mail\n30,bob@x\n31,ann@x\n") ==
        R"([{"column": ["buyer", "mail"]}])"_json);
  CHECK(keysFor("state,sku,n\nopen,A1,1\nopen,B2,1\n", "state,sku,m\nopen,B2,5\nopen,A1,5\n") ==
        R"([{"column": "sku"}])"_json);
  CHECK(keysFor("land,year,gdp\nPE,2020,5\nPE,2021,5\nTD,2020,7\n",
                "land,year,pop\nPE,2020,31\nTD,2020,31\nTD,2021,16\n") ==
        R"([{"column": "land"}, {"column": "year"}])"_json);
}

TEST_CASE("like files are merged, and the rest are joined on in turn") {
  const Json steps = proposalFor({{"a.csv", "sku,shop,n\nA1,S1,5\n"},
                                  {"b.csv", "sku,shop,n\nB2,S2,6\n"},
                                  {"c.csv", "sku,label\nA1,peg\n"},
                                  {"d.csv", "shop,city\nS1,Graz\n"}});
  REQUIRE(steps.size() == 3);
  CHECK(steps[1]["inputs"] == Json::array({"merged", "c"}));
  CHECK(
      steps[2] ==
      R"({"name": "joined 2", "op": "join", "type": "left", "inputs": ["joined", "d"], "keys": [{"column": "shop"}]})"_json);
}

}  // namespace riffle::test
