#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "keys/key_encoder.hpp"
#include "ops/join_tally.hpp"
#include "ops/stack.hpp"

namespace riffle {

struct StepInputReport {
  StackCounts counts;
  bool wasInOrder = false;
  std::vector<Misfits> misfits;  // For each key.
};

// What a step that has run found. For a join, `join` has the counts by side.
struct StepReport {
  std::vector<KeyType> keyTypes;  // With `auto` decided.
  std::vector<StepInputReport> inputs;
  std::optional<JoinTally> join;
  uint64_t rowsOut = 0;
  std::vector<Diagnostic> notices;
};

}  // namespace riffle
