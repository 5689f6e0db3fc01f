#include "ops/keyed_input.hpp"

#include <algorithm>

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
  OrderedRecords(KeyedInput& input, size_t blockBytes)
      : input_(input), blockBytes_(blockBytes), rows_(input.table.open()) {
    input.encoder.forgetMisfits();
  }

  void fetch() override {
    rowBatch_.clear();
    rows_->fetch(blockBytes_);
    if (!rows_->hasFetched()) hasMore_ = rows_->next(rowBatch_);
  }

  bool make(RecordBlock& block) override {
    forEachRecord(heldBack_.view(), [&](const Record& record) { block.add(record); });
    block.add(rowBatch_, input_.encoder, input_.position);
    while (rows_->hasFetched() && block.bytes.size() < kMostGrowth * blockBytes_) {
      rows_->next(rowBatch_);
      block.add(rowBatch_, input_.encoder, input_.position);
    }
    if (!input_.isTrusted) putInOrder(block);
    return hasMore_;
  }

  // How much larger than its rows' text a block may be. Short rows take several blocks.
  static constexpr size_t kMostGrowth = 2;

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
    if (cluster.size() > blockBytes_ / 4) return;
    heldBack_.appendPadded(cluster);
    block.starts.erase(first, block.starts.end());
  }

  KeyedInput& input_;
  size_t blockBytes_;
  std::unique_ptr<RowStream> rows_;
  RowBatch rowBatch_;
  ByteBuffer heldBack_;  // The last cluster of the block before.
  HeldRecord lastReleased_;
  bool hasMore_ = true;
};

class StreamedRun final : public SortedRun {
 public:
  StreamedRun(KeyedInput& input, size_t blockBytes, Crew& crew)
      : input_(input), blockBytes_(blockBytes), crew_(crew) {}

  std::unique_ptr<RecordStream> open() override {
    return streamOf(std::make_unique<OrderedRecords>(input_, blockBytes_), crew_);
  }

  // A block as read and as rewritten, and three of records.
  [[nodiscard]] size_t streamBytes() const override {
    constexpr size_t kFixedBytes = 2048;
    const uint64_t block = std::min<uint64_t>(blockBytes_, input_.table.byteSize());
    return kFixedBytes + (2 + 3 * OrderedRecords::kMostGrowth) * static_cast<size_t>(block);
  }

 private:
  KeyedInput& input_;
  size_t blockBytes_;
  Crew& crew_;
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

size_t smallestBlock(const Budget& budget) { return std::max<size_t>(budget.chunkBytes / 4, 1); }

}  // namespace

bool startsInOrder(KeyedInput& input, const Budget& budget) {
  OrderedRecords records(input, smallestBlock(budget));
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
  // The blocks of all inputs should fit the processor's cache together.
  const Budget& budget = workspace.budget;
  const size_t together = workspace.crew.helpers() > 0 ? 2 * budget.errandBytes : budget.chunkBytes;
  const size_t blockBytes =
      std::clamp(together / inputCount, smallestBlock(budget), budget.errandBytes);
  return std::make_unique<StreamedRun>(input, blockBytes, workspace.crew);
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
