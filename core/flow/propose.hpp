#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flow/recipe.hpp"
#include "table/table.hpp"

namespace riffle {

struct NamedTable {
  std::string name;
  Table* table;
};

struct ProposedStep {
  std::string name;
  Operation operation;
  std::vector<std::string> inputs;
  std::vector<std::vector<std::string>> keys;  // For each key, a column of each input.
  std::string reason;
};

// A flow for the files, from their first rows. One file is sorted, files with the same columns
// are merged, and what remains is left-joined in order. Given an `operation`, it uses only that.
std::vector<ProposedStep> propose(std::span<const NamedTable> files,
                                  std::optional<Operation> operation);

}  // namespace riffle
