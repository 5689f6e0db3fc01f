#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/io.hpp"

namespace riffle {

// A row with its encoded key. The key and then the row's text follow this header directly, in
// memory and in Scratch alike, so a record is fetched and moved as one run of padded bytes.
struct [[gnu::packed, gnu::may_alias]] Record {
  uint32_t keySize;
  uint32_t primarySize;
  uint32_t textSize;
  uint64_t line : 47;
  uint64_t hasEmptyKeyPart : 1;
  uint64_t tag : 16;  // Which of the step's inputs the row belongs to.

  static const Record& at(const char* bytes) { return *reinterpret_cast<const Record*>(bytes); }

  [[nodiscard]] const char* start() const { return reinterpret_cast<const char*>(this); }
  [[nodiscard]] size_t size() const { return sizeof(Record) + keySize + textSize; }
  [[nodiscard]] std::string_view bytes() const { return {start(), size()}; }
  [[nodiscard]] std::string_view key() const { return {start() + sizeof(Record), keySize}; }
  [[nodiscard]] std::string_view primary() const { return {start() + sizeof(Record), primarySize}; }
  [[nodiscard]] std::string_view text() const {
    return {start() + sizeof(Record) + keySize, textSize};
  }
};

// Calls `visit` with each of the whole records that lie end to end in `bytes`.
template <typename Visitor>
void forEachRecord(std::string_view bytes, Visitor visit) {
  for (size_t at = 0; at < bytes.size(); at += Record::at(bytes.data() + at).size()) {
    visit(Record::at(bytes.data() + at));
  }
}

// A copy of a record that outlives its batch.
class HeldRecord {
 public:
  void assign(const Record& record) {
    bytes_.clear();
    bytes_.appendPadded(record.bytes());
  }

  explicit operator bool() const { return !bytes_.empty(); }
  const Record& operator*() const { return Record::at(bytes_.data()); }
  const Record* operator->() const { return &**this; }

 private:
  ByteBuffer bytes_;
};

using RecordBatch = std::vector<const Record*>;

// Records in key order.
class RecordStream : public Interface {
 public:
  // Replaces `batch` with at least one more record, which live until the next call. At the end
  // it returns false.
  virtual bool next(RecordBatch& batch) = 0;
};

// A stream, one record at a time.
class RecordCursor {
 public:
  explicit RecordCursor(std::unique_ptr<RecordStream> stream) : stream_(std::move(stream)) {
    refill();
  }

  // Null at the end. The record lives until the cursor leaves its batch.
  [[nodiscard]] const Record* current() const { return current_; }
  [[nodiscard]] bool atBatchEnd() const { return index_ + 1 == batch_.size(); }

  void advance() {
    if (atBatchEnd()) {
      refill();
    } else {
      current_ = batch_[++index_];
    }
  }

 private:
  void refill() {
    index_ = 0;
    current_ = stream_->next(batch_) ? batch_.front() : nullptr;
  }

  std::unique_ptr<RecordStream> stream_;
  RecordBatch batch_;
  size_t index_ = 0;
  const Record* current_ = nullptr;
};

// Records in key order that can be read any number of times, from memory, Scratch or an input.
class SortedRun : public Interface {
 public:
  virtual std::unique_ptr<RecordStream> open() = 0;

  // The memory that an open stream takes.
  [[nodiscard]] virtual size_t streamBytes() const = 0;

  // The memory that its records take. A stream of such a run needs no host.
  [[nodiscard]] virtual size_t residentBytes() const { return 0; }
  [[nodiscard]] bool isInMemory() const { return residentBytes() > 0; }
};

// Of two records with equal keys, the one in the earlier run comes first.
using SortedRuns = std::vector<std::shared_ptr<SortedRun>>;

inline size_t residentBytesOf(const SortedRuns& runs) {
  size_t bytes = 0;
  for (const std::shared_ptr<SortedRun>& run : runs) bytes += run->residentBytes();
  return bytes;
}

}  // namespace riffle
