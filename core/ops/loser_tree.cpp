#include "ops/loser_tree.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <utility>

namespace riffle {
namespace {

// An offset-value code says how a key differs from a lower one, its base: where they first
// differ, counted in units of five bytes, and the key's unit there. Keys with one base order as
// their codes do, unless the codes are equal. So long keys that start alike cost little more to
// merge than short ones. A key that equals its base is coded by its last unit.
//
//   base  alice .smit h@exa
//   key   alice .snow @exam     code: (kFirstUnit - 1, ".snow")
//
// A player is one number. From the top, it has the code, whether that unit ends the key, and the
// key's stream. Two players with one code that ends the key have equal keys, so the lower wins too.
using Player = uint64_t;

constexpr size_t kUnitBytes = 5;
constexpr size_t kFirstUnit = 1022;
constexpr Player kEndsKey = kMostMergedStreams;
constexpr Player kStreamMask = kEndsKey - 1;
constexpr int kUnitShift = std::bit_width(kEndsKey);
constexpr Player kExhausted = std::numeric_limits<Player>::max();

size_t streamIndexOf(Player player) { return static_cast<size_t>(player & kStreamMask); }

Player playerOf(std::string_view key, size_t sharedWithBase, size_t stream) {
  const size_t unit = std::min(sharedWithBase, key.size() - 1) / kUnitBytes;
  if (unit >= kFirstUnit) return stream;  // So far in that only the keys can tell.
  const size_t start = unit * kUnitBytes;
  const Player value = leadingWord(key.data() + start, key.size() - start) >> (64 - 8 * kUnitBytes);
  const Player code = (Player{kFirstUnit - unit} << (8 * kUnitBytes)) | value;
  return (code << kUnitShift) | (key.size() - start <= kUnitBytes ? kEndsKey : 0) | stream;
}

// A stream, with each record of its batch coded against the one before.
struct Contestant {
  std::unique_ptr<RecordStream> stream;
  RecordBatch batch;
  std::vector<Player> players;
  size_t at = 0;
};

// A tournament among k streams. Each inner node remembers the loser of its match, coded against
// the key that beat it. When the winner moves on, only the log2(k) matches on its own path are
// played again, and all of those players have the old winner as their base.
class LoserTree final : public RecordStream {
 public:
  LoserTree(std::vector<std::unique_ptr<RecordStream>> streams, size_t batchRows)
      : losers_(std::bit_ceil(streams.size())), batchRows_(batchRows) {
    contestants_.reserve(streams.size());
    for (auto& stream : streams) contestants_.push_back({.stream = std::move(stream)});
  }

  bool next(RecordBatch& batch) override {
    if (!std::exchange(hasBegun_, true)) winner_ = playFrom(1);
    if (std::exchange(isBatchUsedUp_, false))
      winner_ = replay(refill(streamIndexOf(winner_)), streamIndexOf(winner_));
    batch.clear();
    Player winner = winner_;
    for (size_t room = batchRows_; winner != kExhausted && room > 0; --room) {
      Contestant& contestant = contestants_[streamIndexOf(winner)];
      batch.push_back(contestant.batch[contestant.at]);
      // A stream that leaves its batch takes away records that this batch points to.
      if (++contestant.at == contestant.batch.size()) {
        isBatchUsedUp_ = true;
        break;
      }
      winner = replay(contestant.players[contestant.at], streamIndexOf(winner));
    }
    winner_ = winner;

    return !batch.empty();
  }

 private:
  // Returns the player of the stream's next batch's first record.
  Player refill(size_t stream) {
    if (stream >= contestants_.size()) return kExhausted;
    Contestant& contestant = contestants_[stream];
    lastKey_.clear();
    if (!contestant.batch.empty()) lastKey_.appendPadded(contestant.batch.back()->key());
    if (!contestant.stream->next(contestant.batch)) return kExhausted;
    contestant.at = 0;
    contestant.players.resize(contestant.batch.size());
    Player* player = contestant.players.data();
    std::string_view base = lastKey_.view();
    for (const Record* record : contestant.batch) {
      const std::string_view key = record->key();
      *player++ = playerOf(key, sharedPrefix(key, std::exchange(base, key)), stream);
    }
    return contestant.players.front();
  }

  // Returns the winner, and leaves the loser in `rival`.
  [[gnu::always_inline]] Player play(Player player, Player& rival) const {
    const Player winner = std::min(player, rival);
    const Player loser = player ^ rival ^ winner;
    rival = loser;
    const bool isUndecided = ((winner ^ loser) | (winner & kEndsKey)) < kEndsKey;
    return isUndecided ? playByKeys(winner, rival) : winner;
  }

  // `player` is of the earlier stream, and so wins a tie.
  [[gnu::always_inline]] Player playByKeys(Player player, Player& rival) const {
    const std::string_view first = keyOf(player);
    std::string_view second = keyOf(rival);
    const size_t shared = sharedPrefix(first, second);
    if (shared < first.size() &&
        static_cast<uint8_t>(second[shared]) < static_cast<uint8_t>(first[shared])) {
      std::swap(player, rival);
      second = first;
    }
    rival = playerOf(second, shared, streamIndexOf(rival));
    return player;
  }

  [[nodiscard]] std::string_view keyOf(Player player) const {
    const Contestant& contestant = contestants_[streamIndexOf(player)];
    return contestant.batch[contestant.at]->key();
  }

  // Nodes are numbered as in a heap: 1 is the root, and the leaves follow the inner nodes.
  Player playFrom(size_t node) {  // NOLINT(misc-no-recursion): log2(k) deep.
    if (node >= losers_.size()) return refill(node - losers_.size());
    const Player first = playFrom(2 * node);
    losers_[node] = playFrom(2 * node + 1);
    return play(first, losers_[node]);
  }

  [[gnu::always_inline]] Player replay(Player player, size_t stream) {
    Player* const losers = losers_.data();
    for (size_t node = (losers_.size() + stream) / 2; node > 0; node /= 2) {
      player = play(player, losers[node]);
    }
    return player;
  }

  std::vector<Contestant> contestants_;
  std::vector<Player> losers_;
  Player winner_ = kExhausted;
  bool hasBegun_ = false;
  bool isBatchUsedUp_ = false;  // The winner's.
  ByteBuffer lastKey_;
  size_t batchRows_;
};

}  // namespace

std::unique_ptr<RecordStream> mergeStreams(std::vector<std::unique_ptr<RecordStream>> streams,
                                           size_t batchRows) {
  if (streams.size() == 1) return std::move(streams.front());
  return std::make_unique<LoserTree>(std::move(streams), batchRows);
}

}  // namespace riffle
