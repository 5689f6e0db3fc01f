#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "table/schema.hpp"

// Which columns a step writes, and where each comes from.
namespace riffle {

struct OutputColumn {
  std::string name;
  std::vector<std::optional<uint16_t>> from;  // A column of each of the step's inputs.
  bool isJoinKey = false;                     // Both sides agree, so neither fills in a blank.
};

struct Layout {
  std::vector<OutputColumn> columns;
  std::optional<std::string> labelColumn;  // A last column that says where the row came from.
};

// For each of a step's inputs, the column of each key. Empty for an input without columns.
using KeyColumnsByInput = std::vector<std::vector<size_t>>;

// All of one table's columns.
Layout sameColumns(const Schema& schema);

// For a merge or union: keys pair up whatever their names, and other columns pair by name.
Layout stackColumns(std::span<const Schema* const> schemas, const KeyColumnsByInput& keys);

enum class JoinColumns : uint8_t { Both, LeftOnly, RightOnly };

// For a join: the left columns, then the right's that are not keys.
Layout joinColumns(const Schema& left, const Schema& right, const KeyColumnsByInput& keys,
                   JoinColumns sides);

}  // namespace riffle
