#pragma once

#include "base/task.hpp"
#include "flow/run_step.hpp"

namespace riffle {

// Writes a join as a workbook with its matched rows, each side's other rows, and a summary.
// `job` is the join as it has run, and its inputs must still be there.
Task writeMatchSheets(StepJob job, const JoinTally& tally, Sink& sink);

}  // namespace riffle
