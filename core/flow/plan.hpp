#pragma once

#include <span>
#include <vector>

#include "base/diagnostic.hpp"
#include "flow/recipe.hpp"
#include "ops/layout.hpp"
#include "table/table.hpp"

namespace riffle {

// A step with its column names resolved. Planning reads no rows, so every misspelled column in
// a flow is found before any work is done.
struct StepPlan {
  KeyColumnsByInput keyColumns;
  Layout layout;
  Schema schema;
  std::vector<Diagnostic> notices;
};

// `tables` has one for each of the step's inputs. Throws Error.
StepPlan planStep(const Step& step, std::span<Table* const> tables);

}  // namespace riffle
