#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "flow/plan.hpp"
#include "flow/readings.hpp"
#include "flow/recipe.hpp"
#include "flow/report.hpp"
#include "formats/csv/stored_table.hpp"
#include "ops/sorted_shelf.hpp"
#include "ops/trace.hpp"

namespace riffle {

// Where one of a step's inputs comes from.
struct StepSource {
  std::string label;  // The same only for the same rows.
  bool servesLaterRuns = false;
  InputTable* file = nullptr;  // Null for an earlier step.
};

struct StepJob {
  const Recipe& recipe;
  const Step& step;
  const StepPlan& plan;
  std::span<Table* const> tables;   // For each of the step's inputs.
  std::vector<StepSource> sources;  // Likewise.
  csv::StoredTable& output;
  Readings& readings;
  SortedShelf& shelf;
  Workspace& workspace;
  Trace* trace = nullptr;
};

// Writes all of the step's result, and fills in its report.
Task runStep(StepJob job, StepReport& report);

}  // namespace riffle
