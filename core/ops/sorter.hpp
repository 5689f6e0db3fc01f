#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "base/crew.hpp"
#include "base/task.hpp"
#include "base/workspace.hpp"
#include "ops/radix_sort.hpp"
#include "ops/record_block.hpp"
#include "ops/sorted_shelf.hpp"

namespace riffle {

// The external sort. It turns the records of one input after another into sorted runs, each
// small enough to be sorted within the processor's cache. The crew sorts some while the next is
// gathered. When the runs outgrow the budget, one input's are merged into Scratch.
class Sorter {
 public:
  Sorter(Workspace& workspace, SortedShelf& shelf);

  // Counts runs that are already sorted against the budget. They may be spilled, as the others may.
  void track(SortedRuns& runs) { inputs_.push_back(&runs); }

  // The caller adds records to this.
  RecordBlock& unsorted() { return gathering_->records; }

  // After each batch: if the sorter is full, await `endRun`.
  [[nodiscard]] bool isFull() const {
    const RecordBlock& records = gathering_->records;
    return records.bytes.size() + 2 * records.starts.size() * sizeof(SortEntry) >= runBytes_;
  }

  // Has the records so far sorted, as the last of `runs`. That must stay where it is while the
  // sorter is in use: a later input may need its memory.
  Task endRun(SortedRuns& runs);

  // Await this at the end of each input. Only then can its runs be opened.
  Task endInput(SortedRuns& runs);

 private:
  // Where one run is gathered and sorted.
  struct Bench {
    explicit Bench(Crew& crew) : errand(crew) {}

    std::span<const SortEntry> sort();

    RecordBlock records;
    std::vector<SortEntry> entries;
    Errand errand;
  };

  void finishSorting();
  Task keepWithinBudget();

  Workspace& workspace_;
  SortedShelf& shelf_;
  std::deque<Bench> benches_;  // Used in turn.
  size_t runCount_ = 0;
  Bench* gathering_;
  size_t runBytes_;
  std::vector<SortedRuns*> inputs_;
};

}  // namespace riffle
