#pragma once

#include <memory>
#include <cstdint>
#include <vector>

#include "base/crew.hpp"
#include "ops/record.hpp"

namespace riffle {

// Some records, in the order of their `starts`.
struct RecordBlock {
  ByteBuffer bytes;
  std::vector<uint32_t> starts;

  void add(const Record& record) {
    starts.push_back(static_cast<uint32_t>(bytes.size()));
    bytes.appendPadded(record.bytes());
  }

  [[nodiscard]] const Record& at(uint32_t start) const { return Record::at(bytes.data() + start); }
};

// The source of a stream, with its I/O apart from its computing. The two are called in turn.
class RecordMaker : public Interface {
 public:
  // On the host's thread.
  virtual void fetch() {}

  // On any thread. Fills an empty block with the next records, if there are any yet, and returns
  // false once they are the last. The block of the call before is still there to be read.
  virtual bool make(RecordBlock& block) = 0;
};

// While one block of this stream is being used, the crew makes the next.
std::unique_ptr<RecordStream> streamAhead(std::unique_ptr<RecordMaker> maker, Crew& crew);

}  // namespace riffle
