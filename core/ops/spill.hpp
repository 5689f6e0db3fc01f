#pragma once

#include <cstddef>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "ops/record.hpp"

namespace riffle {

// Replaces `count` neighbouring runs with their merge, in Scratch.
Task spillRuns(SortedRuns& runs, size_t first, size_t count, Workspace& workspace);

// Spills runs, in as many passes as it takes, until all of them can be open at once within
// `allowance` bytes.
Task narrowRuns(SortedRuns& runs, size_t allowance, Workspace& workspace);

}  // namespace riffle
