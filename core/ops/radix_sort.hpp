#pragma once

#include <cstdint>
#include <span>

#include "ops/record.hpp"

namespace riffle {

// What the sort moves about, so that it rarely has to touch a record.
struct SortEntry {
  uint64_t word;  // Eight bytes of the key, from the depth that the sort has reached.
  const Record* record;
  uint32_t keySize;

  static SortEntry of(const Record& record, size_t depth) {
    return {.word = leadingWord(record.key().data() + depth, record.keySize - depth),
            .record = &record,
            .keySize = record.keySize};
  }
};

// Sorts by key, stably. The entries are of depth 0, and `spare` is working space of their size.
void radixSort(std::span<SortEntry> entries, std::span<SortEntry> spare);

}  // namespace riffle
