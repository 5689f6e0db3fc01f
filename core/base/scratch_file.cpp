#include "base/scratch_file.hpp"

#include <algorithm>
#include <iterator>

namespace riffle {

uint64_t ScratchSpace::takeBlock() {
  if (freeBlocks_.empty()) {
    // Room for every block to come back, so that freeing one never allocates.
    if (freeBlocks_.capacity() <= blockCount_) {
      freeBlocks_.reserve(static_cast<size_t>(2 * blockCount_ + 1));
    }
    return blockCount_++;
  }
  const uint64_t block = freeBlocks_.back();
  freeBlocks_.pop_back();
  return block;
}

void ScratchSpace::eraseIfUnused() {
  if (blockCount_ == 0 || freeBlocks_.size() < blockCount_) return;
  scratch_.erase();
  blockCount_ = 0;
  freeBlocks_.clear();
}

void ScratchFile::read(uint64_t offset, std::span<char> into) {
  for (auto piece = std::ranges::upper_bound(pieces_, offset, {}, &Piece::end); !into.empty();
       ++piece) {
    const uint64_t start = piece == pieces_.begin() ? 0 : std::prev(piece)->end;
    const auto count = static_cast<size_t>(std::min<uint64_t>(into.size(), piece->end - offset));
    space_.scratch_.read(piece->block * space_.blockBytes_ + (offset - start), into.first(count));
    offset += count;
    into = into.subspan(count);
  }
}

void ScratchFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, space_.blockBytes_);
    size_ += part.size();
    pieces_.push_back({.end = size_, .block = space_.takeBlock()});
    space_.scratch_.write(pieces_.back().block * space_.blockBytes_, part);
    bytes.remove_prefix(part.size());
  }
}

void ScratchFile::clear() {
  for (const Piece& piece : pieces_) space_.freeBlocks_.push_back(piece.block);
  pieces_.clear();
  size_ = 0;
}

}  // namespace riffle
