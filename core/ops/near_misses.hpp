#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "ops/key_group.hpp"

namespace riffle {

// Unmatched rows that would match under a looser comparison.
struct NearMiss {
  std::string kind;  // "case", "accents", "number-spelling", "spaces", ...
  Ignored ignored;
  bool ignoresSpelling = false;
  std::vector<size_t> keys;  // The keys that the looser comparison changes.
  std::array<uint64_t, 2> rows{};
  uint64_t sampledOneIn = 1;           // Above 1, the rows are those of a sample of the keys.
  std::array<std::string, 2> example;  // A left key, and the right key that it misses.
};

// Sees a join's key groups go by, in order.
//
// Keys that differ in case, accents or number spelling are neighbours, so those counts are
// exact. Keys that differ in spaces or punctuation are not, so they are looked for in a sample.
// It is chosen by a hash that ignores both, and so holds all spellings of a key or none.
class NearMissFinder {
 public:
  // `mayHoldText` says for each key whether ignoring letters' details can matter to it.
  NearMissFinder(const JoinEncoders& encoders, const std::vector<bool>& mayHoldText,
                 const Budget& budget);

  // `previous` is the group of the last call, if there was one.
  void add(const KeyGroup& group, const KeyGroup& previous);

  std::vector<NearMiss> finish();

 private:
  static constexpr size_t kMostLenses = 4;

  // One looser comparison.
  struct Lens {
    NearMiss found;
    std::vector<KeyEncoder> encoders;  // For each side.
  };

  // A key group, reduced to what the lenses need.
  struct Variant {
    std::string text;  // Its key under each lens, and then its description.
    std::array<uint32_t, kMostLenses + 1> starts;  // Of those keys, and of the description.
    std::array<uint64_t, 2> rows;
    uint32_t hash;

    [[nodiscard]] std::string_view key(size_t lens) const {
      return std::string_view(text).substr(starts[lens], starts[lens + 1] - starts[lens]);
    }
    [[nodiscard]] std::string description() const { return text.substr(starts.back()); }
  };

  void addLens(std::vector<Lens>& lenses, NearMiss kind, const std::vector<bool>& mayHoldText);
  std::string_view keyUnder(Lens& lens, const KeyGroup& group);
  Variant variantOf(const KeyGroup& group, std::span<Lens> lenses);
  void sample(const KeyGroup& group);
  void dropLoneSamples();
  static void countAlike(std::span<const Variant* const> alike, NearMiss& found);
  static void count(std::vector<Variant>& variants, std::span<Lens> lenses);

  JoinEncoders encoders_;
  size_t mostVariants_;
  std::vector<Lens> neighbourLenses_;
  std::vector<Lens> sampleLenses_;  // The last is the loosest.
  std::vector<Variant> neighbours_;
  std::vector<Variant> sample_;
  uint32_t sampledOneIn_ = 1;
  ByteBuffer key_;
  ByteBuffer text_;
};

}  // namespace riffle
