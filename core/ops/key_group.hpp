#pragma once

#include <array>
#include <cstdint>

#include "keys/key_encoder.hpp"
#include "ops/join_options.hpp"
#include "ops/record.hpp"

namespace riffle {

// The rows of a join's two sides that have one key.
struct KeyGroup {
  HeldRecord first;  // Its tag is its side.
  std::array<uint64_t, 2> rows{};
  bool canMatch = false;  // False for an empty key, by default.

  [[nodiscard]] bool isMatched() const { return canMatch && rows[kLeft] > 0 && rows[kRight] > 0; }
};

using JoinEncoders = std::array<const KeyEncoder*, 2>;

inline std::string describe(const KeyGroup& group, const JoinEncoders& encoders) {
  return encoders[group.first->tag]->describe(group.first->text());
}

}  // namespace riffle
