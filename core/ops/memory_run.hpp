#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "base/budget.hpp"
#include "base/task.hpp"
#include "ops/radix_sort.hpp"
#include "ops/record.hpp"

namespace riffle {

// Records that are gathered in memory and sorted there. Call `sort` before `open`.
class MemoryRun final : public SortedRun {
 public:
  explicit MemoryRun(const Budget& budget) : budget_(budget) {}

  // The caller appends one record, of about `size` bytes, to the returned buffer.
  ByteBuffer& placeFor(size_t size) {
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < size) addBlock(size);
    ++count_;
    return blocks_.back();
  }

  Task sort();

  [[nodiscard]] size_t count() const { return count_; }

  // What the run holds, and what sorting it will take on top.
  [[nodiscard]] size_t memoryBytes() const;

  std::unique_ptr<RecordStream> open() override;
  [[nodiscard]] size_t streamBytes() const override { return budget_.batchRows() * sizeof(void*); }

 private:
  void addBlock(size_t size);

  const Budget& budget_;
  std::vector<ByteBuffer> blocks_;
  size_t earlierBlockBytes_ = 0;  // Of all but the last.
  size_t count_ = 0;
  std::unique_ptr<SortEntry[]> entries_;  // NOLINT(*-avoid-c-arrays): a vector would zero them.
};

}  // namespace riffle
