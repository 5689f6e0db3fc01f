#pragma once

#include <memory>

#include "base/crew.hpp"
#include "ops/record_block.hpp"

namespace riffle {

// The source of a stream, with its I/O apart from its computing. The two are called in turn.
class RecordMaker : public Interface {
 public:
  // On the host's thread.
  virtual void fetch() {}

  // On any thread. Fills an empty block with the next records, if there are any yet, and returns
  // false once they are the last.
  virtual bool make(RecordBlock& block) = 0;
};

// While one block of this stream is being used, the crew's helpers make the next.
std::unique_ptr<RecordStream> streamOf(std::unique_ptr<RecordMaker> maker, Crew& crew);

}  // namespace riffle
