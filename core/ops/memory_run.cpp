#include "ops/memory_run.hpp"

#include <algorithm>
#include <span>

namespace riffle {
namespace {

// Sorted records lie all over memory. Touching a batch of them before any is used lets their
// cache misses overlap: first the headers, then the rest of each.
class MemoryRecords final : public RecordStream {
 public:
  MemoryRecords(std::span<const SortEntry> entries, size_t batchRows)
      : entries_(entries), batchRows_(batchRows) {}

  bool next(RecordBatch& batch) override {
    constexpr size_t kCacheLine = 64;
    constexpr size_t kTouchedLines = 4;
    batch.resize(std::min(entries_.size(), batchRows_));
    for (size_t i = 0; i < batch.size(); ++i) {
      batch[i] = entries_[i].record;
      touch(batch[i]->start());
    }
    for (const Record* record : batch) {
      const size_t last = record->size() + kCopyOverrun - 1;
      for (size_t line = 1; line < kTouchedLines; ++line) {
        touch(record->start() + std::min(line * kCacheLine, last));
      }
    }
    entries_ = entries_.subspan(batch.size());
    return !batch.empty();
  }

 private:
  std::span<const SortEntry> entries_;
  size_t batchRows_;
};

}  // namespace

// Blocks start small, for a thousand tiny inputs, and grow to a fixed size.
void MemoryRun::addBlock(size_t size) {
  if (!blocks_.empty()) earlierBlockBytes_ += blocks_.back().capacity();
  const size_t usual =
      std::clamp(earlierBlockBytes_, budget_.chunkBytes / 16, 4 * budget_.chunkBytes);
  blocks_.emplace_back(std::max(size, usual));
}

size_t MemoryRun::memoryBytes() const {
  const size_t entryBytes = count_ * sizeof(SortEntry) * (entries_ ? 1 : 2);
  return earlierBlockBytes_ + (blocks_.empty() ? 0 : blocks_.back().capacity()) + entryBytes;
}

Task MemoryRun::sort() {
  // NOLINTBEGIN(*-avoid-c-arrays)
  entries_ = std::make_unique_for_overwrite<SortEntry[]>(count_);
  const auto spare = std::make_unique_for_overwrite<SortEntry[]>(count_);
  // NOLINTEND(*-avoid-c-arrays)
  SortEntry* next = entries_.get();
  for (const ByteBuffer& block : blocks_) {
    forEachRecord(block.view(), [&](const Record& record) { *next++ = SortEntry::of(record, 0); });
    co_await pause();
  }
  co_await radixSort({entries_.get(), count_}, {spare.get(), count_});
}

std::unique_ptr<RecordStream> MemoryRun::open() {
  constexpr size_t kMostTouched = 256;
  return std::make_unique<MemoryRecords>(std::span(entries_.get(), count_),
                                         std::min(budget_.batchRows(), kMostTouched));
}

}  // namespace riffle
