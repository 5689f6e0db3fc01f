#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "ops/join_options.hpp"
#include "ops/key_group.hpp"
#include "ops/near_misses.hpp"

namespace riffle {

// rows = matched + unmatched + duplicates
struct SideCounts {
  uint64_t rows = 0;
  uint64_t matched = 0;
  uint64_t unmatched = 0;
  uint64_t duplicates = 0;    // Passed over by "matches": "first".
  uint64_t emptyKeys = 0;     // Rows whose key has an empty part.
  uint64_t repeatedKeys = 0;  // Keys that more than one row has.
  std::vector<std::string> unmatchedExamples;
};

// A key that repeats on both sides.
struct CrowdedKey {
  std::string key;
  std::array<uint64_t, 2> rows;

  [[nodiscard]] uint64_t pairs() const { return rows[kLeft] * rows[kRight]; }
};

// What a join found. None of it depends on the join's type.
struct JoinTally {
  std::array<SideCounts, 2> sides;
  uint64_t pairs = 0;
  uint64_t crowdedKeyCount = 0;
  std::vector<CrowdedKey> mostCrowded;
  std::vector<NearMiss> nearMisses;

  void add(const KeyGroup& group, Matches matches, const JoinEncoders& encoders);

  [[nodiscard]] uint64_t rowsIn() const { return sides[kLeft].rows + sides[kRight].rows; }
  [[nodiscard]] uint64_t rowsOut(JoinType type) const;
};

}  // namespace riffle
