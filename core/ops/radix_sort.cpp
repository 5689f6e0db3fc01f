#include "ops/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace riffle {
namespace {

constexpr size_t kWordBytes = sizeof(uint64_t);
constexpr size_t kSmallRange = 24;
constexpr int kMostDigitBits = 11;

// Most significant digit first. Each pass splits a range by the highest bits in which its words
// differ, so bytes that its keys share cost nothing. A range of equal words takes the next eight
// bytes of its keys.
class RadixSort {
 public:
  RadixSort(const char* records, std::span<SortEntry> entries, std::span<SortEntry> spare)
      : records_(records), arrays_{entries, spare} {
    schedule({.start = 0, .size = entries.size(), .depth = 0, .array = 0});
  }

  void run() {
    while (!pending_.empty()) {
      const Range range = pending_.back();
      pending_.pop_back();
      split(range);
    }
  }

 private:
  struct Range {
    size_t start;
    size_t size;
    size_t depth;
    size_t array;  // Passes go to and fro between the two arrays, and results end in the first.
  };

  [[nodiscard]] std::span<SortEntry> entriesOf(const Range& range, size_t array) const {
    return arrays_[array].subspan(range.start, range.size);
  }

  void schedule(const Range& range) {
    if (range.size > kSmallRange) {
      pending_.push_back(range);
    } else {
      insertionSort(entriesOf(range, range.array), entriesOf(range, 0), range.depth);
    }
  }

  void split(const Range& range) {
    const std::span<SortEntry> entries = entriesOf(range, range.array);
    uint64_t differing = 0;
    for (const SortEntry& entry : entries) differing |= entry.word ^ entries.front().word;
    if (differing == 0) {
      goDeeper(range);
      return;
    }

    const int top = std::bit_width(differing);
    const int bits =
        std::min({kMostDigitBits, std::bit_width(range.size), top - std::countr_zero(differing)});
    const int shift = top - bits;
    const size_t mask = (size_t{1} << bits) - 1;
    const std::span<uint32_t> offsets = std::span(offsets_).first(mask + 1);
    std::ranges::fill(offsets, 0);
    for (const SortEntry& entry : entries) ++offsets[(entry.word >> shift) & mask];
    uint32_t total = 0;
    for (uint32_t& offset : offsets) total += std::exchange(offset, total);

    const size_t other = 1 - range.array;
    const std::span<SortEntry> target = entriesOf(range, other);
    for (const SortEntry& entry : entries) target[offsets[(entry.word >> shift) & mask]++] = entry;

    size_t start = 0;
    for (const size_t end : offsets) {
      if (end == start) continue;
      schedule({.start = range.start + start,
                .size = end - start,
                .depth = range.depth,
                .array = other});
      start = end;
    }
  }

  void goDeeper(Range range) {
    const std::span<SortEntry> entries = entriesOf(range, range.array);
    range.depth += kWordBytes;
    // No key is a prefix of another, so if one ends here they are all equal.
    if (entries.front().keySize <= range.depth) {
      if (range.array != 0) std::ranges::copy(entries, entriesOf(range, 0).begin());
      return;
    }
    for (SortEntry& entry : entries) entry = SortEntry::of(records_, entry.offset, range.depth);
    pending_.push_back(range);
  }

  // `from` and `to` may be the same.
  void insertionSort(std::span<SortEntry> from, std::span<SortEntry> to, size_t depth) const {
    const size_t compared = depth + kWordBytes;
    const auto restOf = [&](const SortEntry& entry) {
      return std::string_view(records_ + entry.offset + sizeof(Record) + compared,
                              entry.keySize - compared);
    };
    const auto isBefore = [&](const SortEntry& a, const SortEntry& b) {
      if (a.word != b.word || a.keySize <= compared) return a.word < b.word;
      return comparePadded(restOf(a), restOf(b)) < 0;
    };
    for (size_t next = 0; next < from.size(); ++next) {
      const SortEntry entry = from[next];
      size_t at = next;
      for (; at > 0 && isBefore(entry, to[at - 1]); --at) to[at] = to[at - 1];
      to[at] = entry;
    }
  }

  const char* records_;
  std::array<std::span<SortEntry>, 2> arrays_;
  std::vector<Range> pending_;
  std::array<uint32_t, size_t{1} << kMostDigitBits> offsets_{};
};

}  // namespace

void radixSort(const char* records, std::span<SortEntry> entries, std::span<SortEntry> spare) {
  RadixSort(records, entries, spare).run();
}

}  // namespace riffle
