#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/file_options.hpp"
#include "keys/key_options.hpp"
#include "ops/join_options.hpp"

// A recipe, checked for all that can be known without opening a file. See docs/recipes.md.
namespace riffle {

struct Input {
  std::string name;
  ReadOptions options;
  bool isSorted = false;
  std::string json;  // As written. It tells a later run whether anything has changed.
};

// Lists with an entry "for each input" follow the step's inputs.
struct Key {
  KeyOptions options;
  std::vector<std::string> columns;  // For each input.
  std::vector<Reading> dateOrders;   // For each input. Unsettled where the recipe is silent.
  std::vector<Reading> decimalMarks;
};

struct ColumnChoice {
  std::string name;
  std::vector<std::optional<std::string>> from;  // For each input.
  bool isFromAny = false;  // One name was given for all inputs, and some may lack it.
};

enum class Operation : uint8_t { Sort, Merge, Union, Join };
constexpr std::array<std::string_view, 4> kOperationNames{"sort", "merge", "union", "join"};

struct Step {
  std::string name;
  std::string path;  // Its JSON Pointer, for fixes.
  Operation operation = Operation::Sort;
  std::vector<size_t> inputs;  // Nodes.
  std::vector<Key> keys;
  std::optional<std::vector<ColumnChoice>> columns;
  std::optional<std::string> labelColumn;  // "sourceColumn" or "indicatorColumn".
  bool distinct = false;
  bool emptyKeysMatch = false;
  JoinOptions join;
  std::string json;  // As for an Input.

  [[nodiscard]] std::string place() const;
};

struct Output {
  std::string file;  // The name to save under.
  WriteOptions options;
};

// A "node" is a position in the recipe's inputs followed by its steps.
struct Recipe {
  std::vector<Input> inputs;
  std::vector<Step> steps;
  Output output;

  [[nodiscard]] bool isInput(size_t node) const { return node < inputs.size(); }
  [[nodiscard]] size_t nodeCount() const { return inputs.size() + steps.size(); }
  [[nodiscard]] const std::string& nameOf(size_t node) const {
    return isInput(node) ? inputs[node].name : steps[node - inputs.size()].name;
  }

  // For each node, whether its rows lead to the last step.
  [[nodiscard]] std::vector<bool> neededNodes() const;
};

// Throws Error, which names the recipe as `place`. A file to save as, if given, takes the place
// of the output's, so that its ending picks the format when the recipe does not.
Recipe parseRecipe(std::string_view json, const std::string& place, const std::string& saveAs = {});

// A recipe's list of "inputs", by itself.
std::vector<Input> parseInputs(std::string_view json);

// An object with a recipe's "output", and nothing else.
Output parseOutput(std::string_view json);

}  // namespace riffle
