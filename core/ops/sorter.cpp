#include "ops/sorter.hpp"

#include <algorithm>
#include <span>

#include "ops/spill.hpp"

namespace riffle {
namespace {

// Hundreds of runs are read in turn, and a batch of each must stay in the cache.
constexpr size_t kBatchBytes = size_t{2} << 10;
constexpr size_t kCacheLine = 64;

// WebAssembly has no prefetch instruction, but reads that nothing waits for overlap as well.
void touch(const char* byte) { static_cast<void>(*static_cast<const volatile char*>(byte)); }

class MemoryRecords final : public RecordStream {
 public:
  explicit MemoryRecords(std::string_view records) : rest_(records) {}

  bool next(RecordBatch& batch) override {
    batch.clear();
    const char* at = rest_.data();
    const char* const end = at + std::min(rest_.size(), kBatchBytes);
    for (const char* line = at; line < end; line += kCacheLine) touch(line);
    for (; at < end; at += Record::at(at).size()) batch.push_back(&Record::at(at));
    rest_.remove_prefix(static_cast<size_t>(at - rest_.data()));
    return !batch.empty();
  }

 private:
  std::string_view rest_;
};

class MemoryRun final : public SortedRun {
 public:
  explicit MemoryRun(size_t bytes) : records_(bytes) {}

  // Copies the records in the order of their entries.
  void fill(const char* records, std::span<const SortEntry> entries) {
    constexpr size_t kGathered = 64;
    char* to = records_.data();
    for (size_t first = 0; first < entries.size(); first += kGathered) {
      const auto some = entries.subspan(first, std::min(kGathered, entries.size() - first));
      for (const SortEntry& entry : some) {
        touch(records + entry.offset);
        touch(records + entry.offset + kCacheLine);
      }
      for (const SortEntry& entry : some) {
        to = copyPadded(to, Record::at(records + entry.offset).bytes());
      }
    }
    records_.commit(to);
  }

  std::unique_ptr<RecordStream> open() override {
    return std::make_unique<MemoryRecords>(records_.view());
  }
  [[nodiscard]] size_t streamBytes() const override { return kBatchBytes; }
  [[nodiscard]] size_t residentBytes() const override { return records_.capacity(); }

 private:
  ByteBuffer records_;
};

}  // namespace

Sorter::Sorter(Workspace& workspace, SortedShelf& shelf) : workspace_(workspace), shelf_(shelf) {
  // One to gather on, one for each helper, and one that waits so that no helper has to.
  const size_t helpers = workspace.crew.helpers();
  while (benches_.size() < (helpers == 0 ? 1 : helpers + 2)) benches_.emplace_back(workspace.crew);
  gathering_ = &benches_.front();
  runBytes_ = std::min(workspace.budget.runBytes, workspace.budget.benchBytes / benches_.size());
}

std::span<const SortEntry> Sorter::Bench::sort() {
  const size_t count = records.starts.size();
  entries.resize(std::max(entries.size(), 2 * count));
  const char* const start = records.bytes.data();
  std::ranges::transform(records.starts, entries.begin(),
                         [start](uint32_t offset) { return SortEntry::of(start, offset, 0); });
  radixSort(start, std::span(entries).first(count), std::span(entries).subspan(count));
  return std::span(entries).first(count);
}

Task Sorter::endRun(SortedRuns& runs) {
  if (gathering_->records.starts.empty()) co_return;
  if (!std::ranges::contains(inputs_, &runs)) track(runs);
  const auto run = std::make_shared<MemoryRun>(gathering_->records.bytes.size());
  runs.push_back(run);
  gathering_->errand.start([run, &bench = *gathering_, usualBytes = runBytes_] {
    run->fill(bench.records.bytes.data(), bench.sort());
    bench.records.clear();
    // Or each bench in turn would come to hold the room of the longest row.
    if (bench.records.bytes.capacity() > 3 * usualBytes) bench.records = {};
  });
  gathering_ = &benches_[++runCount_ % benches_.size()];
  gathering_->errand.finish();
  co_await keepWithinBudget();
}

Task Sorter::endInput(SortedRuns& runs) {
  co_await endRun(runs);
  finishSorting();
}

void Sorter::finishSorting() {
  for (Bench& bench : benches_) bench.errand.finish();
}

Task Sorter::keepWithinBudget() {
  for (;;) {
    size_t total = 0;
    for (const SortedRuns* runs : inputs_) total += residentBytesOf(*runs);
    const size_t most = workspace_.budget.sortBytes;
    shelf_.shrinkIdleTo(most - std::min(most, total));
    if (total <= most) co_return;
    finishSorting();
    SortedRuns& largest = **std::ranges::max_element(
        inputs_, {}, [](const SortedRuns* runs) { return residentBytesOf(*runs); });
    const auto first = static_cast<size_t>(std::ranges::find_if(largest, &SortedRun::isInMemory) -
                                           largest.begin());
    co_await spillRuns(largest, first, largest.size() - first, workspace_);
  }
}

}  // namespace riffle
