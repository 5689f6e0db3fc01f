#pragma once

#include "base/bytes.hpp"
#include "base/io.hpp"

namespace riffle {

// Gathers small pieces and hands them to a Sink in whole blocks, which leaves no gaps in Scratch.
class BlockWriter {
 public:
  BlockWriter(Sink& sink, size_t blockBytes) : sink_(sink), blockBytes_(blockBytes) {}

  // Write into this, then call `writeFullBlocks`.
  ByteBuffer& pending() { return pending_; }

  [[nodiscard]] bool hasFullBlock() const { return pending_.size() >= blockBytes_; }
  [[nodiscard]] uint64_t size() const { return sink_.size() + pending_.size(); }

  void writeFullBlocks() {
    if (!hasFullBlock()) return;
    const size_t whole = pending_.size() - pending_.size() % blockBytes_;
    sink_.append(pending_.view().substr(0, whole));
    pending_.dropFront(whole);
  }

  // Writes the rest and gives up the buffer.
  void finish() {
    if (!pending_.empty()) sink_.append(pending_.view());
    pending_ = ByteBuffer();
  }

 private:
  Sink& sink_;
  size_t blockBytes_;
  ByteBuffer pending_;
};

}  // namespace riffle
