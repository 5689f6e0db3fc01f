#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "base/crew.hpp"
#include "ops/record_block.hpp"

namespace riffle {

// The source of a stream, with its I/O apart from its computing.
class RecordMaker : public Interface {
 public:
  // On the host's thread.
  virtual void fetch() {}

  enum class Next : uint8_t { Make, Fetch, Nothing };

  // On any thread. Fills an empty block with the next records, if there are any yet, and says
  // which call is due after it. `fetch` may be called early.
  virtual Next make(RecordBlock& block) = 0;
};

// While some of this stream's records are being used, the crew makes about `aheadBytes` more.
std::unique_ptr<RecordStream> streamOf(std::unique_ptr<RecordMaker> maker, size_t aheadBytes,
                                       Crew& crew);

}  // namespace riffle
