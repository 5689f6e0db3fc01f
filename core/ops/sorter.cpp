#include "ops/sorter.hpp"

#include <algorithm>
#include <utility>

#include "ops/record_file.hpp"

namespace riffle {

Sorter::Sorter(Workspace& workspace)
    : workspace_(workspace), filling_(std::make_unique<MemoryRun>(workspace.budget)) {}

bool Sorter::isOverBudget() const {
  return residentBytes_ + filling_->memoryBytes() > workspace_.budget.sortBytes;
}

bool Sorter::isFull() const {
  return isOverBudget() || filling_->count() >= workspace_.budget.runRows;
}

Task Sorter::makeRoom(SortedRuns& runs) {
  while (isOverBudget() && !residents_.empty()) co_await spillLargest();
  if (!isFull()) co_return;
  const bool mustSpill = isOverBudget();
  co_await endInput(runs);
  if (mustSpill) co_await spillLargest();
}

Task Sorter::endInput(SortedRuns& runs) {
  if (filling_->count() == 0) co_return;
  workspace_.activity.stage = Stage::Sorting;
  co_await filling_->sort();
  residents_.push_back({.runs = &runs, .index = runs.size(), .bytes = filling_->memoryBytes()});
  residentBytes_ += residents_.back().bytes;
  runs.push_back(std::exchange(filling_, std::make_unique<MemoryRun>(workspace_.budget)));
}

Task Sorter::spillLargest() {
  workspace_.activity.stage = Stage::Spilling;
  const auto largest = std::ranges::max_element(residents_, {}, &Resident::bytes);
  std::unique_ptr<SortedRun>& run = (*largest->runs)[largest->index];
  auto file = std::make_unique<RecordFile>(workspace_);
  co_await file->fill(run->open());
  run = std::move(file);
  residentBytes_ -= largest->bytes;
  residents_.erase(largest);
}

}  // namespace riffle
