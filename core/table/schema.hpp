#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "table/kind.hpp"

namespace riffle {

// A column of one of the recipe's inputs.
struct Origin {
  size_t input = 0;
  size_t column = 0;

  auto operator<=>(const Origin&) const = default;
};

struct Column {
  std::string name;
  // Where the values come from. A date order or decimal mark belongs to an origin, and so
  // follows the values through every step.
  std::vector<Origin> origins;
  Kinds kinds;                 // That its values can have. With none, all are text.
  bool hasMarkedText = false;  // Some of its fields have quotes that CSV does not need.

  // Notes that some of its values come from `source`.
  void draw(const Column& source);
};

using Schema = std::vector<Column>;

std::vector<std::string> namesOf(const Schema& schema);

// Finds columns by their exact name, or else ignoring letter case and surrounding spaces.
class ColumnFinder {
 public:
  explicit ColumnFinder(const Schema& schema);

  [[nodiscard]] std::optional<size_t> find(const std::string& name) const;

 private:
  std::unordered_map<std::string, size_t> exact_;
  std::unordered_map<std::string, size_t> folded_;
};

enum class NameClash : unsigned char { Exact, IgnoringCase };

// Gives the later of two clashing names `_2`, `_3`, ... without taking another column's name.
void makeNamesUnique(Schema& schema, NameClash clash);

}  // namespace riffle
