#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "flow/json_object.hpp"
#include "flow/ssis/notes.hpp"

namespace riffle::ssis {

// A column on a path.
struct Field {
  std::string lineage;  // How later components refer to it.
  std::string name;     // In the recipe.
  std::string alias;    // In the package.
  std::string dataType;
  int64_t sortPosition = 0;
  int64_t comparisonFlags = 0;
  bool hasEmptyValues = false;  // An empty field is "" or 0, and not NULL.
  bool hasMonthFirst = false;

  static Field ofOutputColumn(Element column);
};

// An input or a step of the recipe, as what comes out of a component.
struct Port {
  std::string node;
  std::vector<Field> fields;
  bool isStandIn = false;  // A file with whatever columns are asked of it.

  // The field that one of a component's input columns refers to.
  [[nodiscard]] std::optional<Field> find(Element inputColumn) const;
};

// A key that has this field in each input. The first one's type and flags decide.
JsonObject keyOf(const std::vector<Field>& fields, const Component& component, Notes& notes);

}  // namespace riffle::ssis
