#include "ops/keyed_input.hpp"

#include <algorithm>
#include <utility>

#include "ops/record_maker.hpp"

namespace riffle {
namespace {

void noteDisorder(KeyedInput& input, const Record& earlier, const Record& later) {
  input.wasInOrder = false;
  if (!input.isPromised) return;
  throw BrokenPromise{.position = input.position,
                      .earlierRow = std::string(earlier.text()),
                      .laterRow = std::string(later.text()),
                      .line = later.line};
}

bool isBefore(const Record& a, const Record& b) { return comparePadded(a.key(), b.key()) < 0; }

// Rows that differ only in tie-breaks ("Ant", "ant") may come in any order, as a database that
// ignores case exports them. Such a cluster is put in order here. One that is too large to hold
// back whole, and is out of order, sends the input to the sorter after all.
class OrderedRecords final : public RecordMaker {
 public:
  OrderedRecords(KeyedInput& input, size_t fetchBytes, const Budget& budget)
      : input_(input),
        fetchBytes_(fetchBytes),
        mostHeldBytes_(budget.chunkBytes / 4),
        rows_(input.table.open()) {
    input.encoder.forgetMisfits();
  }

  void fetch() override {
    rows_->fetch(fetchBytes_);
    hasBatch_ = !rows_->hasFetched();
    if (hasBatch_) hasMore_ = rows_->next(rowBatch_);
  }

  Next make(RecordBlock& block) override {
    if (!std::exchange(hasBatch_, false)) rows_->next(rowBatch_);
    forEachRecord(heldBack_.view(), [&](const Record& record) { block.add(record); });
    block.add(rowBatch_, input_.encoder, input_.position);
    if (!input_.isTrusted) putInOrder(block);
    if (!hasMore_) return Next::Nothing;
    return rows_->hasFetched() ? Next::Make : Next::Fetch;
  }

 private:
  void putInOrder(RecordBlock& block) {
    const bool hasTiesOutOfOrder = requireOrder(block);
    holdBackLastCluster(block);
    if (block.starts.empty()) return;
    if (hasTiesOutOfOrder) {
      std::ranges::stable_sort(
          block.starts, [&](uint32_t a, uint32_t b) { return isBefore(block.at(a), block.at(b)); });
    }
    if (lastReleased_ && isBefore(block.at(block.starts.front()), *lastReleased_)) {
      throw NeedsSorting{input_.position};
    }
    lastReleased_.assign(block.at(block.starts.back()));
  }

  // Returns whether some rows are out of order in their tie-breaks alone.
  bool requireOrder(const RecordBlock& block) {
    bool hasTiesOutOfOrder = false;
    const Record* previous = lastReleased_ ? &*lastReleased_ : nullptr;
    for (const uint32_t start : block.starts) {
      const Record& record = block.at(start);
      if (previous != nullptr && isBefore(record, *previous)) [[unlikely]] {
        if (!equalPadded(record.primary(), previous->primary())) {
          noteDisorder(input_, *previous, record);
          throw NeedsSorting{input_.position};
        }
        hasTiesOutOfOrder = true;
      }
      previous = &record;
    }
    return hasTiesOutOfOrder;
  }

  void holdBackLastCluster(RecordBlock& block) {
    heldBack_.clear();
    if (!hasMore_ || block.starts.empty()) return;
    const std::string_view last = block.at(block.starts.back()).primary();
    const auto first = std::ranges::partition_point(block.starts, [&](uint32_t start) {
      return !equalPadded(block.at(start).primary(), last);
    });
    const std::string_view cluster = block.bytes.view().substr(*first);
    if (cluster.size() > mostHeldBytes_) return;
    heldBack_.appendPadded(cluster);
    block.starts.erase(first, block.starts.end());
  }

  KeyedInput& input_;
  size_t fetchBytes_;
  size_t mostHeldBytes_;
  std::unique_ptr<RowStream> rows_;
  RowBatch rowBatch_;
  bool hasBatch_ = false;  // The host's thread had to take it, since the rows could not be fetched.
  ByteBuffer heldBack_;    // The last cluster of the block before.
  HeldRecord lastReleased_;
  bool hasMore_ = true;
};

class StreamedRun final : public SortedRun {
 public:
  StreamedRun(KeyedInput& input, size_t fetchBytes, Workspace& workspace)
      : input_(input), fetchBytes_(fetchBytes), workspace_(workspace) {}

  std::unique_ptr<RecordStream> open() override {
    // Records are larger than their rows, and one errand should use up one fetch.
    return streamOf(std::make_unique<OrderedRecords>(input_, fetchBytes_, workspace_.budget),
                    2 * fetchBytes_, workspace_.crew);
  }

  // What is fetched: as read, as rewritten, and as records in the making, ready and in use.
  [[nodiscard]] size_t streamBytes() const override {
    constexpr size_t kFixedBytes = 2048;
    const uint64_t fetched = std::min<uint64_t>(fetchBytes_, input_.table.byteSize());
    return kFixedBytes + 8 * static_cast<size_t>(fetched);
  }

 private:
  KeyedInput& input_;
  size_t fetchBytes_;
  Workspace& workspace_;
};

// `last` is the record before the block, and then the block's own last.
void noteFirstDisorder(const RecordBlock& block, KeyedInput& input, HeldRecord& last) {
  if (block.starts.empty()) return;
  const Record* previous = last ? &*last : nullptr;
  for (const uint32_t start : block.starts) {
    const Record& record = block.at(start);
    if (previous != nullptr && comparePadded(record.primary(), previous->primary()) < 0) {
      noteDisorder(input, *previous, record);
      return;
    }
    previous = &record;
  }
  last.assign(block.at(block.starts.back()));
}

size_t smallestFetch(const Budget& budget) { return std::max<size_t>(budget.chunkBytes / 4, 1); }

}  // namespace

bool startsInOrder(KeyedInput& input, const Budget& budget) {
  OrderedRecords records(input, smallestFetch(budget), budget);
  RecordBlock block;
  try {
    records.fetch();
    records.make(block);
  } catch (const NeedsSorting&) {
    return false;
  }
  return true;
}

std::unique_ptr<SortedRun> streamInOrder(KeyedInput& input, size_t inputCount,
                                         Workspace& workspace) {
  // What is read ahead of all inputs should fit the processor's cache together.
  const Budget& budget = workspace.budget;
  const size_t together = workspace.crew.helpers() > 0 ? 2 * budget.errandBytes : budget.chunkBytes;
  const size_t fetchBytes =
      std::clamp(together / inputCount, smallestFetch(budget), budget.errandBytes);
  return std::make_unique<StreamedRun>(input, fetchBytes, workspace);
}

Task loadAndSort(KeyedInput& input, Sorter& sorter, SortedRuns& runs, Workspace& workspace) {
  input.encoder.forgetMisfits();
  const std::unique_ptr<RowStream> rows = input.table.open();
  HeldRecord last;
  RecordBlock block;
  for (RowBatch batch; rows->next(batch); block.clear()) {
    workspace.activity.stage = Stage::Sorting;
    block.add(batch, input.encoder, input.position);
    if (input.wasInOrder) noteFirstDisorder(block, input, last);
    sorter.unsorted().add(block);
    if (sorter.isFull()) co_await sorter.endRun(runs);
    co_await pause();
  }
  co_await sorter.endInput(runs);
}

}  // namespace riffle
