#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "table/table.hpp"

// Guesses the keys of a join from column names, uniqueness and overlapping values.
namespace riffle {

struct ColumnProfile {
  std::string name;
  std::string owner;                // The name of its input.
  std::vector<std::string> values;  // Of the first rows: folded, distinct and sorted.
  size_t filledRows = 0;
  bool isWhole = true;  // The rows are all that the input has.

  [[nodiscard]] bool isUnique() const { return filledRows > 0 && values.size() == filledRows; }
};

using TableProfile = std::vector<ColumnProfile>;

// Profiles the first rows. Bad rows end the sample, and are left for the run to report.
TableProfile profileOf(Table& table, const std::string& owner);

struct KeyGuess {
  struct Pair {
    size_t left;
    size_t right;
  };
  std::vector<Pair> keys;
  std::string reason;
};

std::optional<KeyGuess> guessJoinKeys(const TableProfile& left, const TableProfile& right);

}  // namespace riffle
