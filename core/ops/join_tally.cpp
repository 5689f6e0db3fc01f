#include "ops/join_tally.hpp"

#include <algorithm>
#include <functional>

namespace riffle {
namespace {

constexpr size_t kExamples = 5;
constexpr size_t kCrowdedExamples = 3;

void noteCrowded(JoinTally& tally, const KeyGroup& group, const JoinEncoders& encoders) {
  ++tally.crowdedKeyCount;
  std::vector<CrowdedKey>& most = tally.mostCrowded;
  const uint64_t pairs = group.rows[kLeft] * group.rows[kRight];
  if (most.size() == kCrowdedExamples && pairs <= most.back().pairs()) return;
  most.insert(std::ranges::upper_bound(most, pairs, std::greater(), &CrowdedKey::pairs),
              {.key = describe(group, encoders), .rows = group.rows});
  most.resize(std::min(most.size(), kCrowdedExamples));
}

}  // namespace

void JoinTally::add(const KeyGroup& group, Matches matches, const JoinEncoders& encoders) {
  std::array<uint64_t, 2> matched{};
  uint64_t duplicates = 0;
  if (group.isMatched()) {
    matched = group.rows;
    if (matches == Matches::Pair) matched.fill(std::ranges::min(group.rows));
    if (matches == Matches::First) duplicates = std::exchange(matched[kRight], 1) - 1;
    pairs += matches == Matches::All ? matched[kLeft] * matched[kRight] : matched[kLeft];
    if (matches == Matches::All && std::ranges::min(matched) > 1)
      noteCrowded(*this, group, encoders);
  }

  sides[kRight].duplicates += duplicates;
  for (const size_t side : {kLeft, kRight}) {
    SideCounts& counts = sides[side];
    const uint64_t rows = group.rows[side];
    const uint64_t unmatched = rows - matched[side] - (side == kRight ? duplicates : 0);
    counts.rows += rows;
    counts.matched += matched[side];
    counts.unmatched += unmatched;
    if (group.first->hasEmptyKeyPart != 0) counts.emptyKeys += rows;
    if (!group.canMatch) continue;
    counts.repeatedKeys += rows > 1 ? 1 : 0;
    if (unmatched > 0 && counts.unmatchedExamples.size() < kExamples) {
      counts.unmatchedExamples.push_back(describe(group, encoders));
    }
  }
}

uint64_t JoinTally::rowsOut(JoinType type) const {
  return (keeps(type, JoinSide::Both) ? pairs : 0) +
         (keeps(type, JoinSide::Left) ? sides[kLeft].unmatched : 0) +
         (keeps(type, JoinSide::Right) ? sides[kRight].unmatched : 0);
}

}  // namespace riffle
