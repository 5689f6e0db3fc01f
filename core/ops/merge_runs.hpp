#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "ops/record.hpp"

namespace riffle {

// The records of all runs, in key order. The runs must outlive the stream.
std::unique_ptr<RecordStream> openMerged(std::span<const std::unique_ptr<SortedRun>> runs,
                                         const Budget& budget);

// Merges neighbouring runs into Scratch, in as many passes as it takes, until all of them can be
// open at once within `allowance` bytes.
Task narrowRuns(SortedRuns& runs, size_t allowance, Workspace& workspace);

}  // namespace riffle
