#pragma once

#include <cstdint>
#include <vector>

#include "base/io.hpp"

namespace riffle {

// Shares one Scratch among many temporary files, in blocks that are used again once freed.
class ScratchSpace {
 public:
  ScratchSpace(Scratch& scratch, size_t blockBytes) : scratch_(scratch), blockBytes_(blockBytes) {}

  // A freed block keeps its bytes until it is used again, or until this finds every block free.
  void eraseIfUnused();

 private:
  friend class ScratchFile;

  uint64_t takeBlock();

  Scratch& scratch_;
  size_t blockBytes_;
  uint64_t blockCount_ = 0;
  std::vector<uint64_t> freeBlocks_;
};

// A temporary file. It keeps no bytes in memory, so callers append in large pieces.
class ScratchFile final : public Sink {
 public:
  explicit ScratchFile(ScratchSpace& space) : space_(space) {}
  ~ScratchFile() override { clear(); }

  [[nodiscard]] uint64_t size() const override { return size_; }
  void read(uint64_t offset, std::span<char> into) override;
  void append(std::string_view bytes) override;
  void clear() override;

 private:
  struct Piece {
    uint64_t end;  // In this file.
    uint64_t block;
  };

  ScratchSpace& space_;
  std::vector<Piece> pieces_;
  uint64_t size_ = 0;
};

}  // namespace riffle
