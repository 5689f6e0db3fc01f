#pragma once

#include <cstdint>
#include <span>

#include "ops/record.hpp"

namespace riffle {

// What the sort moves about, so that it rarely has to touch a record.
struct SortEntry {
  uint64_t word;    // Eight bytes of the key, from the depth that the sort has reached.
  uint32_t offset;  // Of the record.
  uint32_t keySize;

  static SortEntry of(const char* records, size_t offset, size_t depth) {
    const Record& record = Record::at(records + offset);
    return {.word = leadingWord(record.key().data() + depth, record.keySize - depth),
            .offset = static_cast<uint32_t>(offset),
            .keySize = record.keySize};
  }
};

// Sorts by key, stably. The entries are of depth 0, and `spare` is working space, at least as
// large.
void radixSort(const char* records, std::span<SortEntry> entries, std::span<SortEntry> spare);

}  // namespace riffle
