#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "ops/record.hpp"

namespace riffle {

constexpr size_t kMostMergedStreams = 8192;

// The records of all streams, in key order. Of two with equal keys, the earlier stream's is first.
// Precondition: there are at most kMostMergedStreams, which `narrowRuns` sees to.
std::unique_ptr<RecordStream> mergeStreams(std::vector<std::unique_ptr<RecordStream>> streams,
                                           size_t batchRows);

}  // namespace riffle
