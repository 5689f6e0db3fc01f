#include "ops/spill.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "ops/loser_tree.hpp"
#include "ops/merged_runs.hpp"
#include "ops/record_file.hpp"

namespace riffle {

Task spillRuns(SortedRuns& runs, size_t first, size_t count, Workspace& workspace) {
  workspace.activity.stage = Stage::Spilling;
  auto file = std::make_unique<RecordFile>(workspace.shelfSpace(), workspace.budget);
  RecordBatch batch;
  for (const auto records = openMerged(std::span(runs).subspan(first, count), workspace);
       records->next(batch);) {
    for (const Record* record : batch) file->append(*record);
    co_await pause();
  }
  file->finish();
  const auto start = runs.begin() + static_cast<ptrdiff_t>(first);
  *start = std::move(file);
  runs.erase(start + 1, start + static_cast<ptrdiff_t>(count));
}

Task narrowRuns(SortedRuns& runs, size_t allowance, Workspace& workspace) {
  // No run counts for so little that a merge could have too many.
  const auto bytesOf = [&](size_t run) {
    return std::max(runs[run]->streamBytes(), allowance / kMostMergedStreams + 1);
  };
  size_t total = 0;
  for (size_t run = 0; run < runs.size(); ++run) total += bytesOf(run);

  // Each merge takes the next runs along, so that a pass rewrites every record at most once.
  for (size_t first = 0; total > allowance && runs.size() > 1; ++first) {
    if (first + 1 >= runs.size()) first = 0;
    size_t count = 0;
    size_t bytes = 0;
    while (first + count < runs.size() &&
           (count < 2 || bytes + bytesOf(first + count) <= allowance)) {
      bytes += bytesOf(first + count++);
    }
    co_await spillRuns(runs, first, count, workspace);
    total = total - bytes + bytesOf(first);
  }
}

}  // namespace riffle
