#include "ops/record_file.hpp"

namespace riffle {
namespace {

class FileRecords final : public RecordStream {
 public:
  FileRecords(Source& file, const Budget& budget) : file_(file), budget_(budget) {}

  bool next(RecordBatch& batch) override {
    batch.clear();
    if (!hasWholeRecord()) {
      window_.dropFront(std::exchange(start_, 0));
      while (!hasWholeRecord()) {
        if (readSome(file_, offset_, budget_.chunkBytes, window_) == 0) return false;
      }
    }
    for (size_t room = budget_.batchRows(); room > 0 && hasWholeRecord(); --room) {
      batch.push_back(&Record::at(window_.data() + start_));
      start_ += batch.back()->size();
    }
    return true;
  }

 private:
  [[nodiscard]] bool hasWholeRecord() const {
    const size_t left = window_.size() - start_;
    return left >= sizeof(Record) && left >= Record::at(window_.data() + start_).size();
  }

  Source& file_;
  const Budget& budget_;
  uint64_t offset_ = 0;
  ByteBuffer window_;
  size_t start_ = 0;
};

}  // namespace

RecordFile::RecordFile(ScratchSpace& space, const Budget& budget)
    : budget_(budget), file_(space), writer_(file_, budget_.chunkBytes) {}

std::unique_ptr<RecordStream> RecordFile::open() {
  return std::make_unique<FileRecords>(file_, budget_);
}

size_t RecordFile::streamBytes() const { return (budget_.chunkBytes + largest_) / 2 * 3; }

}  // namespace riffle
