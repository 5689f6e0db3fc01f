#include "ops/keyed_input.hpp"
#include "ops/record_maker.hpp"

#include <algorithm>
#include <span>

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
    forEachRecord(heldBack_, [&](const Record& record) { block.add(record); });
    append(block);
    while (rows_->hasFetched() && block.bytes.size() < kMostGrowth * blockBytes_) {
      rows_->next(rowBatch_);
      append(block);
    }
    if (!input_.isTrusted) putInOrder(block);
    return hasMore_;
  }

  // How much larger than its rows' text a block may be. Short rows take several blocks.
  static constexpr size_t kMostGrowth = 2;

 private:
  void append(RecordBlock& block) {
    for (const Row& row : rowBatch_) {
      const size_t start = appendRecord(row, input_.encoder, input_.position, block.bytes);
      block.starts.push_back(static_cast<uint32_t>(start));
    }
  }

  void putInOrder(RecordBlock& block) {
    const bool hasTiesOutOfOrder = checkOrder(block);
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

  bool checkOrder(const RecordBlock& block) {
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
    heldBack_ = {};
    if (!hasMore_ || block.starts.empty()) return;
    const std::string_view last = block.at(block.starts.back()).primary();
    const auto first = std::ranges::partition_point(
        block.starts, [&](uint32_t start) { return !equalPadded(block.at(start).primary(), last); });
    const std::string_view cluster = block.bytes.view().substr(*first);
    if (cluster.size() > blockBytes_ / 4) return;
    heldBack_ = cluster;
    block.starts.erase(first, block.starts.end());
  }

  KeyedInput& input_;
  size_t blockBytes_;
  std::unique_ptr<RowStream> rows_;
  RowBatch rowBatch_;
  std::string_view heldBack_;  // The end of the last block.
  HeldRecord lastReleased_;
  bool hasMore_ = true;
};

class StreamedRun final : public SortedRun {
 public:
  StreamedRun(KeyedInput& input, size_t blockBytes, Crew& crew)
      : input_(input), blockBytes_(blockBytes), crew_(crew) {}

  std::unique_ptr<RecordStream> open() override {
    return streamAhead(std::make_unique<OrderedRecords>(input_, blockBytes_), crew_);
  }

  // A block as read and as rewritten, and two of records, with room to grow and their indexes.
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

void addBatch(const RowBatch& batch, KeyedInput& input, Sorter& sorter, HeldRecord& previous) {
  ByteBuffer& records = sorter.unsorted();
  for (const Row& row : batch) {
    const size_t start = appendRecord(row, input.encoder, input.position, records);
    sorter.add(start);
    if (!input.wasInOrder) continue;
    const Record& record = Record::at(records.data() + start);
    if (previous && comparePadded(record.primary(), previous->primary()) < 0) {
      noteDisorder(input, *previous, record);
    }
    previous.assign(record);
  }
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

std::unique_ptr<SortedRun> streamInOrder(KeyedInput& input, size_t inputCount, Workspace& workspace) {
  // The blocks of all inputs should fit the processor's cache together.
  const Budget& budget = workspace.budget;
  const size_t together = workspace.crew.helpers() > 0 ? 2 * budget.errandBytes : budget.chunkBytes;
  const size_t blockBytes = std::clamp(together / inputCount, smallestBlock(budget), budget.errandBytes);
  return std::make_unique<StreamedRun>(input, blockBytes, workspace.crew);
}

Task loadAndSort(KeyedInput& input, Sorter& sorter, SortedRuns& runs, Workspace& workspace) {
  input.encoder.forgetMisfits();
  const std::unique_ptr<RowStream> rows = input.table.open();
  HeldRecord previous;
  for (RowBatch batch; rows->next(batch);) {
    workspace.activity.stage = Stage::Sorting;
    addBatch(batch, input, sorter, previous);
    if (sorter.isFull()) co_await sorter.endRun(runs);
    co_await pause();
  }
  co_await sorter.endInput(runs);
}

}  // namespace riffle
