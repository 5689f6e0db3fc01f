#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace riffle {

constexpr size_t kMostColumns = 16'384;
constexpr size_t kMostInputs = 1'000;
constexpr size_t kMostSteps = 1'000;
constexpr size_t kMostKeys = 1'000;
constexpr size_t kMostJsonDepth = 256;

// How one step divides the memory budget. Steps run one at a time, so each has all of it.
// Tests set the fields directly, to force chunk edges and spills on small data.
struct Budget {
  size_t runBytes;     // Rows that are sorted at once, with their index.
  size_t benchBytes;   // All such runs that are being gathered or sorted.
  size_t sortBytes;    // Sorted runs that stay in memory.
  size_t mergeBytes;   // The read buffers of the runs that are open together.
  size_t groupBytes;   // A join's right rows of one key.
  size_t chunkBytes;   // One read or write. Small enough to stay in the processor's cache.
  size_t errandBytes;  // Rows that another thread prepares at once. Enough to be worth waking it.
  size_t rowBytes;     // The longest row.

  [[nodiscard]] size_t batchRows() const { return std::max<size_t>(2, chunkBytes / 256); }

  static Budget of(size_t bytes) {
    constexpr size_t kKiB = 1024;
    // The shares leave a fifth for code, the stack, writers and the allocator's waste.
    return {.runBytes = 2 * kKiB * kKiB,
            .benchBytes = bytes / 100 * 5,
            .sortBytes = bytes / 100 * 55,
            .mergeBytes = bytes / 100 * 15,
            .groupBytes = bytes / 100 * 5,
            .chunkBytes = std::clamp(bytes / 1024, 16 * kKiB, 256 * kKiB),
            .errandBytes = std::clamp(bytes / 1024, 16 * kKiB, 1024 * kKiB),
            .rowBytes = std::min(bytes / 4, 64 * kKiB * kKiB)};
  }
};

}  // namespace riffle
