#include "ops/keyed_input.hpp"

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

bool isBefore(const Record* a, const Record* b) { return comparePadded(a->key(), b->key()) < 0; }

// Rows that differ only in tie-breaks ("Ant", "ant") may come in any order, as a database that
// ignores case exports them. Such a cluster is put in order here. One that is too large to hold
// back whole, and is out of order, sends the input to the sorter after all.
class OrderedRecords final : public RecordStream {
 public:
  OrderedRecords(KeyedInput& input, const Budget& budget)
      : input_(input), mostHeldBytes_(budget.chunkBytes / 4), rows_(input.table.open()) {
    input.encoder.forgetMisfits();
  }

  bool next(RecordBatch& batch) override {
    batch.clear();
    while (batch.empty() && !isFinished_) {
      records_.dropFront(releasedBytes_);
      isFinished_ = !rows_->next(rowBatch_);
      for (const Row& row : rowBatch_) appendRecord(row, input_.encoder, input_.position, records_);
      forEachRecord(records_.view(), [&](const Record& record) { batch.push_back(&record); });
      const bool hasTiesOutOfOrder = !input_.isTrusted && checkOrder(batch);
      holdBackLastCluster(batch);
      if (hasTiesOutOfOrder) std::ranges::stable_sort(batch, isBefore);
    }
    if (batch.empty()) return false;
    if (lastReleased_ && isBefore(batch.front(), &*lastReleased_) && !input_.isTrusted) {
      throw NeedsSorting{input_.position};
    }
    lastReleased_.assign(*batch.back());
    return true;
  }

 private:
  bool checkOrder(const RecordBatch& batch) {
    bool hasTiesOutOfOrder = false;
    const Record* previous = lastReleased_ ? &*lastReleased_ : nullptr;
    for (const Record* record : batch) {
      if (previous != nullptr && isBefore(record, previous)) [[unlikely]] {
        if (!equalPadded(record->primary(), previous->primary())) {
          noteDisorder(input_, *previous, *record);
          throw NeedsSorting{input_.position};
        }
        hasTiesOutOfOrder = true;
      }
      previous = record;
    }
    return hasTiesOutOfOrder;
  }

  void holdBackLastCluster(RecordBatch& batch) {
    releasedBytes_ = records_.size();
    if (isFinished_ || batch.empty() || input_.isTrusted) return;
    const auto start = std::ranges::partition_point(batch, [&](const Record* record) {
      return !equalPadded(record->primary(), batch.back()->primary());
    });
    const auto offset = static_cast<size_t>((*start)->start() - records_.data());
    if (records_.size() - offset > mostHeldBytes_) return;
    releasedBytes_ = offset;
    batch.erase(start, batch.end());
  }

  KeyedInput& input_;
  size_t mostHeldBytes_;
  std::unique_ptr<RowStream> rows_;
  RowBatch rowBatch_;
  ByteBuffer records_;  // In the order that they were read: those released, then those held back.
  size_t releasedBytes_ = 0;
  HeldRecord lastReleased_;
  bool isFinished_ = false;
};

class StreamedRun final : public SortedRun {
 public:
  StreamedRun(KeyedInput& input, const Budget& budget) : input_(input), budget_(budget) {}

  std::unique_ptr<RecordStream> open() override {
    return std::make_unique<OrderedRecords>(input_, budget_);
  }

  // A chunk as read, as rewritten and as records, each with its index.
  [[nodiscard]] size_t streamBytes() const override {
    constexpr size_t kFixedBytes = 2048;
    const uint64_t chunk = std::min<uint64_t>(budget_.chunkBytes, input_.table.byteSize());
    return kFixedBytes + 5 * static_cast<size_t>(chunk);
  }

 private:
  KeyedInput& input_;
  const Budget& budget_;
};

void addBatch(const RowBatch& batch, KeyedInput& input, Sorter& sorter, HeldRecord& previous) {
  for (const Row& row : batch) {
    ByteBuffer& block = sorter.nextRecord();
    const size_t start = block.size();
    appendRecord(row, input.encoder, input.position, block);
    if (!input.wasInOrder) continue;
    const Record& record = Record::at(block.data() + start);
    if (previous && comparePadded(record.primary(), previous->primary()) < 0) {
      noteDisorder(input, *previous, record);
    }
    previous.assign(record);
  }
}

}  // namespace

std::unique_ptr<SortedRun> streamInOrder(KeyedInput& input, const Budget& budget) {
  return std::make_unique<StreamedRun>(input, budget);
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
  co_await sorter.endRun(runs);
}

}  // namespace riffle
