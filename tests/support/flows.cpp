#include "support/flows.hpp"

#include <utility>

namespace riffle::test {
namespace {

Json finish(Job& job) {
  while (!job.advance()) {
  }
  return Json::parse(job.report());
}

Json fieldsOf(std::string_view text) { return Json::parse("{" + std::string(text) + "}"); }

}  // namespace

std::string Outcome::errorCode() const { return report.value("/error/code"_json_pointer, ""); }

std::vector<std::string> Outcome::noticeCodes() const {
  std::vector<std::string> codes;
  for (const Json& notice : report["notices"]) codes.push_back(notice["code"]);
  return codes;
}

std::string Outcome::said() const {
  std::string text;
  for (const Json& notice : report["notices"]) text += notice.value("message", "") + "\n";
  return text + report.value("/error/message"_json_pointer, "");
}

Json recipeFor(const Files& files, Json steps) {
  Json recipe{{"riffle", 1}, {"steps", std::move(steps)}};
  for (const auto& [name, bytes] : files) {
    recipe["inputs"].push_back({{"name", name.substr(0, name.rfind('.'))}, {"file", name}});
  }
  return recipe;
}

Outcome run(TestHost& host, const std::string& recipe, const Budget& budget) {
  MemoryFile saved("", host.faults);
  MemoryFile setAside("", host.faults);
  Job job(host.with(budget));
  job.begin({.recipe = recipe});
  Json report = finish(job);
  const bool isPlain = report.value("/result/isPlainCsv"_json_pointer, true);
  if (!isPlain) {
    job.beginSaving(saved, "");
    report = finish(job);
  }
  if (report.contains("result")) {
    job.beginSavingSetAside(setAside, "");
    report = finish(job);
  }
  if (!report.contains("result")) return {.report = report};
  return {.csv = isPlain ? host.result.bytes : saved.bytes,
          .setAside = setAside.bytes,
          .report = report};
}

Outcome run(const Files& files, const Json& recipe, const Budget& budget) {
  TestHost host(files);
  return run(host, recipe.dump(), budget);
}

Outcome runStep(const Files& files, std::string_view step, const Budget& budget) {
  Json recipe = recipeFor(files, Json::array({fieldsOf(step)}));
  recipe["steps"][0]["name"] = "result";
  for (const Json& input : recipe["inputs"]) recipe["steps"][0]["inputs"].push_back(input["name"]);
  return run(files, recipe, budget);
}

Outcome convertFile(const std::string& name, const std::string& bytes, std::string_view input,
                    std::string_view output, const Budget& budget) {
  const Files files{{name, bytes}};
  Json recipe = recipeFor(files, R"([{"name": "result", "op": "union", "inputs": ["a"]}])"_json);
  recipe["inputs"][0]["name"] = "a";
  recipe["inputs"][0].update(fieldsOf(input));
  recipe["output"] = fieldsOf(output);
  return run(files, recipe, budget);
}

Outcome readFile(const std::string& bytes, std::string_view options, const Budget& budget) {
  return convertFile("a.csv", bytes, options, "", budget);
}

Cells parseCsv(std::string_view text) {
  Cells rows{{""}};
  bool isQuoted = false;
  char previous = 0;
  for (const char byte : text) {
    if (byte == '"') {
      if (!isQuoted && previous == '"') rows.back().back() += byte;
      isQuoted = !isQuoted;
    } else if (byte == ',' && !isQuoted) {
      rows.back().emplace_back();
    } else if (byte == '\n' && !isQuoted) {
      rows.push_back({""});
    } else {
      rows.back().back() += byte;
    }
    previous = byte;
  }
  rows.pop_back();
  return rows;
}

std::string writeCsv(const Cells& rows, std::string_view delimiter, std::string_view lineEnd,
                     bool quotesAll) {
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& cell : row) {
      if (&cell != row.data()) text += delimiter;
      const bool isQuoted =
          quotesAll || (row.size() == 1 && cell.empty()) ||
          cell.find_first_of(std::string(delimiter) + "\"\r\n") != std::string::npos;
      if (isQuoted) text += '"';
      for (const char byte : cell) text.append(byte == '"' ? 2 : 1, byte);
      if (isQuoted) text += '"';
    }
    text += lineEnd;
  }
  return text;
}

}  // namespace riffle::test
