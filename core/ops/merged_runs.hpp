#pragma once

#include <memory>
#include <span>

#include "base/workspace.hpp"
#include "ops/record.hpp"

namespace riffle {

// The records of all runs, in key order. The runs must outlive the stream.
std::unique_ptr<RecordStream> openMerged(std::span<const std::shared_ptr<SortedRun>> runs,
                                         Workspace& workspace);

}  // namespace riffle
