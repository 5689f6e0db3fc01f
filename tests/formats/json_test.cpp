#include <doctest/doctest.h>

#include "support/flows.hpp"

namespace riffle::test {

TEST_CASE("JSON keeps its numbers, its types and its nulls") {
  const std::string lines =
      "{\"a\":1.50,\"b\":\"\",\"c\":{\"x\":[1e400,null]},\"d\":\"5\"}\n"
      "{\"a\":123456789012345678901234567890,\"b\":null,\"c\":[],\"d\":5}\n"
      "{\"a\":-0.0,\"b\":\"true\",\"c\":null,\"d\":true}\n";
  std::string readable = lines;
  readable.replace(readable.find("1e400"), 5, "1e40");
  CHECK(convertFile("a.jsonl", readable, "", R"("format": "jsonl")", tinyBudget()).csv == readable);
  CHECK(convertFile("a.jsonl", lines).said().contains("line 1"));
}

TEST_CASE("a field that first appears late is a column") {
  std::string json = "[";
  for (int i = 0; i < 3000; ++i) json += R"({"a":1},)";
  const Outcome outcome = convertFile("a.json.gz", fakeGzip(json + R"({"late":"x","a":2}])"));
  CHECK(outcome.csv.starts_with("a,late\n1,\n"));
  CHECK(outcome.csv.ends_with("1,\n2,x\n"));
}

TEST_CASE("a list within one object is the rows") {
  const std::string json = R"({"count": 2, "tags": [1], "data": {"rows": [{"a": 1}, {"a": 2}]}})";
  CHECK(convertFile("a.json", json).csv == "a\n1\n2\n");
  CHECK(convertFile("a.json", R"({"count": 0, "results": []})").report["result"]["rows"] == 0);
  CHECK(convertFile("a.json", json).noticeCodes() == std::vector<std::string>{"list-chosen"});
  CHECK(convertFile("a.json", "{\"a\": [{}]}\n{\"a\": 2}").csv == "a\n[{}]\n2\n");
  CHECK(convertFile("a.json", R"({"x": [{"a": 1}], "y": [{"b": 1}]})").errorCode() ==
        "choose-table");
}

TEST_CASE("bad JSON stops the read with its line") {
  for (const std::string& rest :
       {std::string(R"({"a":})"), std::string(R"({"a":1)"), std::string("5]"), std::string(),
        std::string(R"({"a":1,"a":2}])"), std::string(R"({"a":1} {"a":2}])"),
        std::string(R"({"a":1}] x)"), std::string("{\"a\":1}]\0{}", 11),
        "{\"a\":" + std::string(100'000, '[')}) {
    CHECK_MESSAGE(
        convertFile("a.json", "[{\"a\":0},\r\n" + rest).said().starts_with("a.json, line 2:"),
        rest.substr(0, 20));
  }
}

TEST_CASE("text is typed by whole column") {
  CHECK(convertFile("a.csv",
                    "n,zip,mixed,id,code,e\n45.10,7,1,12345678901234567,1E5,\n-3,00420,x,1,2,\n",
                    "", R"("format": "json")")
            .csv ==
        "[\n"
        R"({"n":45.10,"zip":"7","mixed":"1","id":"12345678901234567","code":"1E5","e":null},)"
        "\n"
        R"({"n":-3,"zip":"00420","mixed":"x","id":"1","code":"2","e":null})"
        "\n]\n");
}

TEST_CASE("types and nulls carry through steps, and real numbers match by value") {
  const Files files{{"a.jsonl", R"({"id":5,"x":""})"
                                "\n"
                                R"({"id":1.200,"x":null})"},
                    {"b.csv", "id;y\n05;7\n1,2;8\n"}};
  Json recipe =
      recipeFor(files, R"([{"name": "s", "op": "sort", "inputs": ["a"], "keys": [{"column": "x"}]},
    {"name": "j", "op": "join", "inputs": ["s", "b"], "keys": [{"column": "id"}], "order": "left"}])"_json);
  recipe["output"]["format"] = "jsonl";
  CHECK(run(files, recipe, tinyBudget()).csv == R"({"id":5,"x":"","y":7})"
                                                "\n"
                                                R"({"id":1.200,"x":null,"y":8})"
                                                "\n");
}

TEST_CASE("a shelf serves later runs, and forgets what they do not use") {
  TestHost host({{"a.json.gz", fakeGzip(R"([{"a": 1}])")}, {"b.csv", "b\n1\n"}});
  MemoryScratch scratch(host.faults);
  ScratchSpace space(scratch, 64);
  Shelves shelves{.copies = {.space = space}};
  host.shelves = &shelves;
  const auto copy = [&](const std::string& file) {
    Json recipe = R"({"riffle": 1, "steps": [{"name": "r", "op": "union", "inputs": ["f"]}]})"_json;
    recipe["inputs"] = {{{"name", "f"}, {"file", file}}};
    return run(host, recipe.dump(), usualBudget()).csv;
  };
  CHECK(copy("a.json.gz") == "a\n1\n");
  CHECK(copy("a.json.gz") == "a\n1\n");
  CHECK(host.libraries.calls == 1);
  CHECK(copy("b.csv") == "b\n1\n");
  CHECK(shelves.copies.converted.size() + shelves.copies.unpacked.size() == 0);
}

}  // namespace riffle::test
