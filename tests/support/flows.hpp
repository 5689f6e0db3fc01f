#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/test_host.hpp"

// Runs whole recipes, as a host would.
namespace riffle::test {

using Json = nlohmann::json;
using Cells = std::vector<std::vector<std::string>>;

struct Outcome {
  std::string csv;  // As it would be saved. Empty after an error.
  std::string setAside;
  Json report;

  [[nodiscard]] std::string errorCode() const;
  [[nodiscard]] std::vector<std::string> noticeCodes() const;

  // The error and the notices, as the command prints them.
  [[nodiscard]] std::string said() const;
};

// A recipe with one input for each file, named after its stem.
Json recipeFor(const Files& files, Json steps);

Outcome run(TestHost& host, const std::string& recipe, const Budget& budget);
Outcome run(const Files& files, const Json& recipe, const Budget& budget = usualBudget());

// One step over all of the files. `step` is its fields but for "name" and "inputs", as JSON text.
Outcome runStep(const Files& files, std::string_view step, const Budget& budget = usualBudget());

// Copies one file's rows. `input` and `output` are their other fields in the recipe, as JSON text.
Outcome convertFile(const std::string& name, const std::string& bytes, std::string_view input = "",
                    std::string_view output = "", const Budget& budget = usualBudget());

// The same, from CSV to CSV.
Outcome readFile(const std::string& bytes, std::string_view options = "",
                 const Budget& budget = usualBudget());

// A CSV reader and writer that share nothing with the core.
Cells parseCsv(std::string_view text);
std::string writeCsv(const Cells& rows, std::string_view delimiter = ",",
                     std::string_view lineEnd = "\n", bool quotesAll = false);

}  // namespace riffle::test
