#pragma once

#include <span>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "flow/plan.hpp"
#include "flow/readings.hpp"
#include "flow/recipe.hpp"
#include "flow/report.hpp"
#include "formats/csv/stored_table.hpp"
#include "ops/trace.hpp"

namespace riffle {

struct StepJob {
  const Recipe& recipe;
  const Step& step;
  const StepPlan& plan;
  std::span<Table* const> tables;  // For each of the step's inputs.
  csv::StoredTable& output;
  Readings& readings;
  Workspace& workspace;
  Trace* trace = nullptr;
};

// Writes all of the step's result, and fills in its report.
Task runStep(StepJob job, StepReport& report);

}  // namespace riffle
