#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace riffle {

constexpr size_t kLeft = 0;
constexpr size_t kRight = 1;

// Each list of names is as a recipe spells them, in the order of its enumeration.

enum class JoinType : uint8_t { Inner, Left, Right, Full, LeftOnly, RightOnly, Unmatched };
constexpr std::array<std::string_view, 7> kJoinTypeNames{
    "inner", "left", "right", "full", "left-only", "right-only", "unmatched"};

enum class Matches : uint8_t { All, First, Pair };
constexpr std::array<std::string_view, 3> kMatchesNames{"all", "first", "pair"};

enum class Cardinality : uint8_t { OneToOne, ManyToOne, OneToMany, ManyToMany };
constexpr std::array<std::string_view, 4> kCardinalityNames{"one-to-one", "many-to-one",
                                                            "one-to-many", "many-to-many"};

// Which inputs a joined row came from.
enum class JoinSide : uint8_t { Left, Right, Both };
constexpr std::array<std::string_view, 3> kJoinSideNames{"left", "right", "both"};

constexpr bool keeps(JoinType type, JoinSide side) {
  using enum JoinType;
  switch (side) {
    case JoinSide::Left:
      return type == Left || type == Full || type == LeftOnly || type == Unmatched;
    case JoinSide::Right:
      return type == Right || type == Full || type == RightOnly || type == Unmatched;
    case JoinSide::Both: return type == Inner || type == Left || type == Right || type == Full;
  }
  return false;
}

struct JoinOptions {
  JoinType type = JoinType::Inner;
  Matches matches = Matches::All;
  std::optional<Cardinality> expect;
  bool emptyKeysMatch = false;
  bool keepsLeftOrder = false;

  [[nodiscard]] bool forbidsRepeats(size_t side) const {
    return expect == Cardinality::OneToOne ||
           expect == (side == kLeft ? Cardinality::OneToMany : Cardinality::ManyToOne);
  }
};

}  // namespace riffle
