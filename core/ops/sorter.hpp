#pragma once

#include <cstddef>
#include <vector>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "ops/radix_sort.hpp"
#include "ops/record.hpp"

namespace riffle {

// The external sort. It turns the records of one input after another into sorted runs, each
// small enough to be sorted within the processor's cache. When the runs outgrow the budget, one
// input's are merged into Scratch.
class Sorter {
 public:
  explicit Sorter(Workspace& workspace) : workspace_(workspace) {}

  // The caller appends one record to the returned buffer.
  ByteBuffer& nextRecord() {
    ++count_;
    return unsorted_;
  }

  // After each batch: if the sorter is full, await `endRun`.
  [[nodiscard]] bool isFull() const {
    return unsorted_.size() + 2 * count_ * sizeof(SortEntry) >= workspace_.budget.runBytes;
  }

  // Sorts the records so far, and adds them to `runs`. Also await it at the end of each input.
  // `runs` must stay where it is while the sorter is in use: a later input may need its memory.
  Task endRun(SortedRuns& runs);

 private:
  // The last runs of one input, which are in memory.
  struct Resident {
    SortedRuns* runs;
    size_t count = 0;
    size_t bytes = 0;
  };

  ByteBuffer takeSorted();
  Task spillLargest();

  Workspace& workspace_;
  ByteBuffer unsorted_;
  size_t count_ = 0;
  std::vector<SortEntry> entries_;
  std::vector<Resident> residents_;
  size_t residentBytes_ = 0;
};

}  // namespace riffle
