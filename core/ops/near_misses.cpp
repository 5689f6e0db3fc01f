#include "ops/near_misses.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace riffle {
namespace {

constexpr size_t kLongestKey = 300;

uint64_t total(const NearMiss& miss) {
  return (miss.rows[kLeft] + miss.rows[kRight]) * miss.sampledOneIn;
}

bool covers(const NearMiss& looser, const NearMiss& stricter) {
  return (looser.ignored | stricter.ignored) == looser.ignored;
}

}  // namespace

NearMissFinder::NearMissFinder(const JoinEncoders& encoders, const std::vector<bool>& mayHoldText,
                               const Budget& budget)
    : encoders_(encoders),
      mostVariants_(std::clamp<size_t>(budget.groupBytes / 400, 2'000, 25'000)) {
  const auto neighbours = [&](NearMiss kind) {
    addLens(neighbourLenses_, std::move(kind), mayHoldText);
  };
  const auto sampled = [&](NearMiss kind) { addLens(sampleLenses_, std::move(kind), mayHoldText); };
  neighbours({.kind = "case", .ignored = {.letterCase = true}});
  neighbours({.kind = "accents", .ignored = {.accents = true}});
  neighbours({.kind = "number-spelling", .ignoresSpelling = true});
  neighbours({.kind = "case-and-accents", .ignored = {.letterCase = true, .accents = true}});
  sampled({.kind = "spaces", .ignored = {.spaces = true}});
  sampled({.kind = "punctuation", .ignored = {.punctuation = true}});
  if (sampleLenses_.empty()) return;
  sampled({.kind = "all",
           .ignored = {.letterCase = true, .accents = true, .spaces = true, .punctuation = true}});
}

void NearMissFinder::addLens(std::vector<Lens>& lenses, NearMiss kind,
                             const std::vector<bool>& mayHoldText) {
  Lens lens{.found = std::move(kind)};
  const Ignored ignored = lens.found.ignored;
  for (const KeyEncoder* encoder : encoders_) {
    std::vector<KeyColumn> keys = encoder->keys();
    lens.found.keys.clear();
    for (size_t i = 0; i < keys.size(); ++i) {
      KeyOptions& options = keys[i].options;
      if (lens.found.ignoresSpelling && std::exchange(keys[i].keepsSpelling, false)) {
        lens.found.keys.push_back(i);
      } else if (mayHoldText[i] && (options.ignored | ignored) != options.ignored) {
        lens.found.keys.push_back(i);
        options.ignored = options.ignored | ignored;
        // Under `auto`, ignoring anything makes the key text: 555-1234 then meets 5551234.
        if (keys[i].keepsSpelling && &lenses == &sampleLenses_) options.type = KeyType::Text;
      }
    }
    lens.encoders.emplace_back(encoder->table(), std::move(keys));
  }
  if (!lens.found.keys.empty()) lenses.push_back(std::move(lens));
}

void NearMissFinder::add(const KeyGroup& group, const KeyGroup& previous) {
  const bool isNeighbour =
      previous.first && equalPadded(group.first->primary(), previous.first->primary());
  if (!isNeighbour && !neighbours_.empty()) count(neighbours_, neighbourLenses_);
  if (!group.canMatch) return;
  if (isNeighbour && neighbours_.size() < mostVariants_) {
    if (neighbours_.empty()) neighbours_.push_back(variantOf(previous, neighbourLenses_));
    neighbours_.push_back(variantOf(group, neighbourLenses_));
  }
  if (!sampleLenses_.empty() && group.first->primarySize <= kLongestKey) sample(group);
}

std::string_view NearMissFinder::keyUnder(Lens& lens, const KeyGroup& group) {
  key_.clear();
  const Row row{.text = group.first->text(), .line = group.first->line};
  const bool becameEmpty = lens.encoders[group.first->tag].append(row, key_).hasEmptyPart &&
                           group.first->hasEmptyKeyPart == 0;
  return becameEmpty ? group.first->key() : key_.view();
}

NearMissFinder::Variant NearMissFinder::variantOf(const KeyGroup& group, std::span<Lens> lenses) {
  Variant variant{.rows = group.rows};
  text_.clear();
  for (size_t lens = 0; lens < kMostLenses; ++lens) {
    if (lens < lenses.size()) text_.appendPadded(keyUnder(lenses[lens], group));
    variant.starts[lens + 1] = static_cast<uint32_t>(text_.size());
  }
  encoders_[group.first->tag]->describe(group.first->text(), text_);
  variant.text = text_.view();
  return variant;
}

void NearMissFinder::sample(const KeyGroup& group) {
  const auto isSampled = [this](uint32_t hash) { return (hash & (sampledOneIn_ - 1)) == 0; };
  const auto hash =
      static_cast<uint32_t>(std::hash<std::string_view>()(keyUnder(sampleLenses_.back(), group)));
  if (!isSampled(hash)) return;
  sample_.push_back(variantOf(group, sampleLenses_));
  sample_.back().hash = hash;
  if (sample_.size() <= mostVariants_) return;

  constexpr uint32_t kSparsest = 1U << 30;
  sampledOneIn_ = std::min(2 * sampledOneIn_, kSparsest);
  std::erase_if(sample_, [&](const Variant& variant) { return !isSampled(variant.hash); });
  if (sample_.size() > mostVariants_) sample_.pop_back();
}

// The variants have one key under a lens. If both sides are there, the unmatched would match.
void NearMissFinder::countAlike(std::span<const Variant* const> alike, NearMiss& found) {
  std::array<uint64_t, 2> unmatched{};
  std::array<const Variant*, 2> examples{};
  for (const Variant* variant : alike) {
    for (const size_t side : {kLeft, kRight}) {
      if (variant->rows[side] == 0) continue;
      const bool isUnmatched = variant->rows[1 - side] == 0;
      if (isUnmatched) unmatched[side] += variant->rows[side];
      if (isUnmatched || examples[side] == nullptr) examples[side] = variant;
    }
  }
  if (examples[kLeft] == nullptr || examples[kRight] == nullptr) return;
  if (total(found) == 0)
    found.example = {examples[kLeft]->description(), examples[kRight]->description()};
  for (const size_t side : {kLeft, kRight}) found.rows[side] += unmatched[side];
}

void NearMissFinder::count(std::vector<Variant>& variants, std::span<Lens> lenses) {
  std::vector<const Variant*> order;
  order.reserve(variants.size());
  for (const Variant& variant : variants) order.push_back(&variant);

  for (size_t lens = 0; lens < lenses.size(); ++lens) {
    const auto keyOf = [lens](const Variant* variant) { return variant->key(lens); };
    std::ranges::stable_sort(order, {}, keyOf);
    for (auto first = order.begin(); first != order.end();) {
      const auto end = std::find_if(first, order.end(), [&](const Variant* variant) {
        return keyOf(variant) != keyOf(*first);
      });
      countAlike({first, end}, lenses[lens].found);
      first = end;
    }
  }
  variants.clear();
}

// A key that shares its hash with no other is like no other under any lens.
void NearMissFinder::dropLoneSamples() {
  constexpr int kSlotBits = 19;
  std::vector<uint8_t> counts(sample_.empty() ? 0 : size_t{1} << kSlotBits);
  // The low bits are the same throughout a sparse sample, so all are mixed into the high ones.
  const auto countOf = [&](const Variant& variant) -> uint8_t& {
    return counts[(variant.hash * 0x9E3779B1U) >> (32 - kSlotBits)];
  };
  for (const Variant& variant : sample_) countOf(variant) = countOf(variant) == 0 ? 1 : 2;
  std::erase_if(sample_, [&](const Variant& variant) { return countOf(variant) == 1; });
}

std::vector<NearMiss> NearMissFinder::finish() {
  count(neighbours_, neighbourLenses_);
  dropLoneSamples();
  count(sample_, sampleLenses_);
  for (Lens& lens : sampleLenses_) lens.found.sampledOneIn = sampledOneIn_;

  // A comparison that ignores several things is worth telling only if it finds more than its
  // parts do. An estimate from a sample must do so by a margin.
  std::vector<NearMiss> misses;
  for (const std::vector<Lens>* lenses : {&neighbourLenses_, &sampleLenses_}) {
    for (const Lens& lens : *lenses) {
      uint64_t explained = 0;
      for (const NearMiss& miss : misses) {
        if (!miss.ignoresSpelling && covers(lens.found, miss)) explained += total(miss);
      }
      if (total(lens.found) > explained * (lens.found.sampledOneIn > 1 ? 2 : 1)) {
        misses.push_back(lens.found);
      }
    }
  }
  return misses;
}

}  // namespace riffle
