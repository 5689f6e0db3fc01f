#pragma once

#include <cstddef>
#include <memory>

#include "base/block_writer.hpp"
#include "base/budget.hpp"
#include "base/scratch_file.hpp"
#include "ops/record.hpp"

namespace riffle {

// Records in Scratch, in the order that they were appended. Call `finish` before `open`.
class RecordFile final : public SortedRun {
 public:
  RecordFile(ScratchSpace& space, const Budget& budget);

  void append(const Record& record) {
    largest_ = std::max(largest_, record.size());
    writer_.pending().appendPadded(record.bytes());
    writer_.writeFullBlocks();
  }
  void finish() { writer_.finish(); }

  std::unique_ptr<RecordStream> open() override;
  [[nodiscard]] size_t streamBytes() const override;

 private:
  Budget budget_;
  ScratchFile file_;
  BlockWriter writer_;
  size_t largest_ = 0;
};

}  // namespace riffle
