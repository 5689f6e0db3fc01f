#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/task.hpp"
#include "formats/csv/stored_table.hpp"
#include "ops/join_options.hpp"
#include "ops/join_tally.hpp"
#include "ops/layout.hpp"
#include "ops/record.hpp"
#include "ops/sorted_shelf.hpp"
#include "ops/trace.hpp"

namespace riffle {

// Thrown when a key repeats on a side where "expect" forbids it.
struct RepeatedKey {
  size_t side;
  std::string key;
  uint64_t firstLine;
  uint64_t line;
};

// Thrown, with the tally complete, when the result would be far larger than anyone meant.
struct RunawayJoin {};

struct JoinJob {
  JoinOptions options;
  const Layout& layout;
  JoinEncoders encoders;
  std::vector<bool> mayHoldText;  // For each key.
  std::array<SortedRuns, 2> runs;
  SortedShelf& shelf;  // Makes way, if the result must be sorted.
  Trace* trace = nullptr;
};

// The merge join. It uses up the job's runs.
Task join(JoinJob& job, csv::StoredTable& output, JoinTally& tally, Workspace& workspace);

}  // namespace riffle
