#include "ops/sorter.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "ops/spill.hpp"

namespace riffle {
namespace {

// Dozens of runs are read in turn, and a batch of each must stay in the cache.
constexpr size_t kBatchBytes = size_t{8} << 10;
constexpr size_t kCacheLine = 64;

// WebAssembly has no prefetch instruction, but reads that nothing waits for overlap as well.
void touch(const char* byte) { static_cast<void>(*static_cast<const volatile char*>(byte)); }

class MemoryRecords final : public RecordStream {
 public:
  explicit MemoryRecords(std::string_view records) : rest_(records) {}

  bool next(RecordBatch& batch) override {
    batch.clear();
    const size_t size = std::min(rest_.size(), kBatchBytes);
    for (size_t at = 0; at < size; at += kCacheLine) touch(rest_.data() + at);
    for (const char* end = rest_.data() + size; rest_.data() < end;) {
      batch.push_back(&Record::at(rest_.data()));
      rest_.remove_prefix(batch.back()->size());
    }
    return !batch.empty();
  }

 private:
  std::string_view rest_;
};

class MemoryRun final : public SortedRun {
 public:
  explicit MemoryRun(ByteBuffer records) : records_(std::move(records)) {}

  std::unique_ptr<RecordStream> open() override {
    return std::make_unique<MemoryRecords>(records_.view());
  }
  [[nodiscard]] size_t streamBytes() const override {
    return kBatchBytes / sizeof(Record) * sizeof(void*);
  }

 private:
  ByteBuffer records_;
};

}  // namespace

ByteBuffer Sorter::takeSorted() {
  const size_t count = std::exchange(count_, 0);
  if (entries_.size() < 2 * count) entries_.resize(2 * count);
  const std::span<SortEntry> entries = std::span(entries_).first(count);
  SortEntry* next = entries.data();
  forEachRecord(unsorted_.view(),
                [&](const Record& record) { *next++ = SortEntry::of(record, 0); });
  radixSort(entries, std::span(entries_).subspan(count, count));

  constexpr size_t kGathered = 64;
  ByteBuffer sorted(unsorted_.size());
  char* to = sorted.data();
  for (size_t first = 0; first < count; first += kGathered) {
    const auto some = entries.subspan(first, std::min(kGathered, count - first));
    for (const SortEntry& entry : some) {
      touch(entry.record->start());
      touch(entry.record->start() + kCacheLine);
    }
    for (const SortEntry& entry : some) to = copyPadded(to, entry.record->bytes());
  }
  sorted.commit(to);
  unsorted_.clear();
  return sorted;
}

Task Sorter::endRun(SortedRuns& runs) {
  if (count_ == 0) co_return;
  if (residents_.empty() || residents_.back().runs != &runs) residents_.push_back({.runs = &runs});
  ++residents_.back().count;
  residents_.back().bytes += unsorted_.size();
  residentBytes_ += unsorted_.size();
  runs.push_back(std::make_unique<MemoryRun>(takeSorted()));
  while (residentBytes_ > workspace_.budget.sortBytes) co_await spillLargest();
}

Task Sorter::spillLargest() {
  Resident& largest = *std::ranges::max_element(residents_, {}, &Resident::bytes);
  co_await spillRuns(*largest.runs, largest.runs->size() - largest.count, largest.count,
                     workspace_);
  residentBytes_ -= std::exchange(largest.bytes, 0);
  largest.count = 0;
}

}  // namespace riffle
