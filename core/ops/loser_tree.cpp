#include "ops/loser_tree.hpp"

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace riffle {
namespace {

// An offset-value code says how a key differs from a lower one, its base: where they first
// differ, counted in units of six bytes, and the key's unit there. Keys with one base order as
// their codes do, unless the codes are equal. So long keys that start alike cost little more to
// merge than short ones.
//
//   base  alice. smith@ exampl
//   key   alice. snow@e xample     code: (kFirstUnit - 1, "snow@e")
using Code = uint64_t;

constexpr size_t kUnitBytes = 6;
constexpr size_t kFirstUnit = 0xFFFE;
constexpr Code kSameAsBase = 0;
constexpr Code kDiffersFarIn = 1;
constexpr Code kExhausted = std::numeric_limits<Code>::max();

Code codeOf(std::string_view key, size_t sharedWithBase) {
  if (sharedWithBase == key.size()) return kSameAsBase;
  const size_t unit = sharedWithBase / kUnitBytes;
  if (unit >= kFirstUnit) return kDiffersFarIn;
  const size_t start = unit * kUnitBytes;
  return (Code{kFirstUnit - unit} << (8 * kUnitBytes)) |
         (leadingWord(key.data() + start, key.size() - start) >> (64 - 8 * kUnitBytes));
}

// A tournament among k cursors. Each inner node remembers the loser of its match, coded against
// the key that beat it. When the winner moves on, only the log2(k) matches on its own path are
// played again, and all of those players have the old winner as their base.
class LoserTree final : public RecordStream {
 public:
  LoserTree(std::span<const std::unique_ptr<SortedRun>> runs, size_t batchRows)
      : losers_(runs.size()), batchRows_(batchRows) {
    for (const std::unique_ptr<SortedRun>& run : runs) cursors_.emplace_back(run->open());
    if (!runs.empty()) winner_ = playFrom(1).cursor;
  }

  bool next(RecordBatch& batch) override {
    batch.clear();
    if (cursors_.empty()) return false;
    if (std::exchange(isWinnerTaken_, false)) {
      base_.clear();
      base_.appendPadded(cursors_[winner_].current()->key());
      advanceWinner(base_.view());
    }
    while (const Record* record = cursors_[winner_].current()) {
      batch.push_back(record);
      // A cursor that leaves its batch takes away records that this batch points to.
      isWinnerTaken_ = cursors_[winner_].atBatchEnd() || batch.size() == batchRows_;
      if (isWinnerTaken_) break;
      advanceWinner(record->key());
    }
    return !batch.empty();
  }

 private:
  struct Player {
    Code code;
    size_t cursor;
  };

  // Returns the winner, and leaves the loser in `rival`.
  [[gnu::always_inline]] Player play(Player player, Player& rival) const {
    if (player.code == rival.code) return playByKeys(player, rival);
    // Without a branch, which would be mispredicted half of the time.
    const Code swaps = Code{0} - (rival.code < player.code ? 1 : 0);
    const Code codes = (player.code ^ rival.code) & swaps;
    const size_t cursors = (player.cursor ^ rival.cursor) & static_cast<size_t>(swaps);
    rival = {.code = rival.code ^ codes, .cursor = rival.cursor ^ cursors};
    return {.code = player.code ^ codes, .cursor = player.cursor ^ cursors};
  }

  [[gnu::always_inline]] Player playByKeys(Player player, Player& rival) const {
    if (rival.cursor < player.cursor) std::swap(player, rival);  // The earlier run wins a tie.
    if (player.code == kSameAsBase || player.code == kExhausted) return player;
    const std::string_view first = cursors_[player.cursor].current()->key();
    std::string_view second = cursors_[rival.cursor].current()->key();
    const size_t shared = sharedPrefix(first, second);
    if (shared < first.size() &&
        static_cast<uint8_t>(second[shared]) < static_cast<uint8_t>(first[shared])) {
      std::swap(player, rival);
      second = first;
    }
    rival.code = codeOf(second, shared);
    return player;
  }

  // Nodes are numbered as in a heap: 1 is the root, and k + i is the leaf of cursor i.
  Player playFrom(size_t node) {  // NOLINT(misc-no-recursion): log2(k) deep.
    if (node >= cursors_.size()) return playerOf(node - cursors_.size(), {});
    losers_[node] = playFrom(2 * node + 1);
    return play(playFrom(2 * node), losers_[node]);
  }

  [[nodiscard]] Player playerOf(size_t cursor, std::string_view base) const {
    const Record* record = cursors_[cursor].current();
    if (record == nullptr) return {.code = kExhausted, .cursor = cursor};
    return {.code = codeOf(record->key(), sharedPrefix(record->key(), base)), .cursor = cursor};
  }

  [[gnu::always_inline]] void advanceWinner(std::string_view oldKey) {
    cursors_[winner_].advance();
    Player player = playerOf(winner_, oldKey);
    for (size_t node = (losers_.size() + winner_) / 2; node > 0; node /= 2) {
      player = play(player, losers_[node]);
    }
    winner_ = player.cursor;
  }

  std::vector<RecordCursor> cursors_;
  std::vector<Player> losers_;
  size_t winner_ = 0;
  bool isWinnerTaken_ = false;
  ByteBuffer base_;
  size_t batchRows_;
};

}  // namespace

std::unique_ptr<RecordStream> openMerged(std::span<const std::unique_ptr<SortedRun>> runs,
                                         const Budget& budget) {
  if (runs.size() == 1) return runs.front()->open();
  return std::make_unique<LoserTree>(runs, budget.batchRows());
}

}  // namespace riffle
