#include "ops/merge_runs.hpp"

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "ops/record_file.hpp"

namespace riffle {
namespace {

// A tournament among k cursors. Each inner node remembers the loser of its match, so when the
// winner moves on, only the log2(k) matches on its own path are played again.
class LoserTree final : public RecordStream {
 public:
  LoserTree(std::span<const std::unique_ptr<SortedRun>> runs, size_t batchRows)
      : words_(runs.size()), losers_(runs.size()), batchRows_(batchRows) {
    for (const std::unique_ptr<SortedRun>& run : runs) {
      cursors_.emplace_back(run->open());
      loadWord(cursors_.size() - 1);
    }
    if (!runs.empty()) winner_ = playFrom(1);
  }

  bool next(RecordBatch& batch) override {
    batch.clear();
    if (cursors_.empty()) return false;
    if (std::exchange(isWinnerTaken_, false)) advanceWinner();
    while (const Record* record = cursors_[winner_].current()) {
      batch.push_back(record);
      // A cursor that leaves its batch takes away records that this batch points to.
      isWinnerTaken_ = cursors_[winner_].atBatchEnd() || batch.size() == batchRows_;
      if (isWinnerTaken_) break;
      advanceWinner();
    }
    return !batch.empty();
  }

 private:
  void loadWord(size_t cursor) {
    const Record* record = cursors_[cursor].current();
    words_[cursor] = record != nullptr ? leadingWord(record->key().data(), record->keySize)
                                       : std::numeric_limits<uint64_t>::max();
  }

  [[nodiscard]] bool beats(size_t a, size_t b) const {
    if (words_[a] != words_[b]) return words_[a] < words_[b];
    const Record* first = cursors_[a].current();
    const Record* second = cursors_[b].current();
    if (first == nullptr || second == nullptr) return first != nullptr;
    const std::strong_ordering order = comparePadded(first->key(), second->key());
    return order < 0 || (order == 0 && a < b);
  }

  // Nodes are numbered as in a heap: 1 is the root, and k + i is the leaf of cursor i.
  size_t playFrom(size_t node) {  // NOLINT(misc-no-recursion): log2(k) deep.
    if (node >= cursors_.size()) return node - cursors_.size();
    size_t winner = playFrom(2 * node);
    losers_[node] = playFrom(2 * node + 1);
    if (beats(losers_[node], winner)) std::swap(winner, losers_[node]);
    return winner;
  }

  void advanceWinner() {
    size_t winner = winner_;
    cursors_[winner].advance();
    loadWord(winner);
    for (size_t node = (cursors_.size() + winner) / 2; node > 0; node /= 2) {
      const size_t rival = losers_[node];
      const bool isBeaten = beats(rival, winner);
      losers_[node] = isBeaten ? winner : rival;
      winner = isBeaten ? rival : winner;
    }
    winner_ = winner;
  }

  std::vector<RecordCursor> cursors_;
  std::vector<uint64_t> words_;  // The start of each cursor's key, which decides most matches.
  std::vector<size_t> losers_;
  size_t winner_ = 0;
  bool isWinnerTaken_ = false;
  size_t batchRows_;
};

}  // namespace

std::unique_ptr<RecordStream> openMerged(std::span<const std::unique_ptr<SortedRun>> runs,
                                         const Budget& budget) {
  if (runs.size() == 1) return runs.front()->open();
  return std::make_unique<LoserTree>(runs, budget.batchRows());
}

Task narrowRuns(SortedRuns& runs, size_t allowance, Workspace& workspace) {
  size_t total = 0;
  for (const std::unique_ptr<SortedRun>& run : runs) total += run->streamBytes();

  // Each merge takes the next runs along, so that a pass rewrites every record at most once.
  for (size_t first = 0; total > allowance && runs.size() > 1; ++first) {
    workspace.activity.stage = Stage::Spilling;
    if (first + 1 >= runs.size()) first = 0;
    size_t count = 0;
    size_t bytes = 0;
    while (first + count < runs.size() &&
           (count < 2 || bytes + runs[first + count]->streamBytes() <= allowance)) {
      bytes += runs[first + count++]->streamBytes();
    }
    auto merged = std::make_unique<RecordFile>(workspace);
    co_await merged->fill(openMerged(std::span(runs).subspan(first, count), workspace.budget));
    total = total - bytes + merged->streamBytes();
    const auto start = runs.begin() + static_cast<ptrdiff_t>(first);
    *start = std::move(merged);
    runs.erase(start + 1, start + static_cast<ptrdiff_t>(count));
  }
}

}  // namespace riffle
