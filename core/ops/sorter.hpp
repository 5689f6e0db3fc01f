#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "ops/memory_run.hpp"
#include "ops/record.hpp"

namespace riffle {

// The external sort. It turns the records of one input after another into sorted runs, and
// spills runs to Scratch when together they outgrow the budget.
class Sorter {
 public:
  explicit Sorter(Workspace& workspace);

  // The caller appends one record of about `size` bytes to the returned buffer.
  ByteBuffer& placeFor(size_t size) { return filling_->placeFor(size); }

  // After each batch: if the sorter is full, await `makeRoom`.
  [[nodiscard]] bool isFull() const;
  Task makeRoom(SortedRuns& runs);

  // Sorts the records that are not yet in a run. Runs are added to `runs`, which must stay where
  // it is while the sorter is in use: a later input may need their memory.
  Task endInput(SortedRuns& runs);

 private:
  struct Resident {
    SortedRuns* runs;
    size_t index;
    size_t bytes;
  };

  [[nodiscard]] bool isOverBudget() const;
  Task spillLargest();

  Workspace& workspace_;
  std::unique_ptr<MemoryRun> filling_;
  std::vector<Resident> residents_;
  size_t residentBytes_ = 0;
};

}  // namespace riffle
