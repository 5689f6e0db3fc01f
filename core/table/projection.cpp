#include "table/projection.hpp"

#include <algorithm>

namespace riffle {

Projection::Projection(std::span<const CellSource> cells, std::array<size_t, 2> columnCounts) {
  size_t literalStart = 0;
  const auto takeLiteral = [&] {
    const Literal literal{.start = literalStart, .size = literals_.size() - literalStart};
    literalStart = literals_.size();
    return literal;
  };
  const auto continuesLastRun = [&](const Piece& piece) {
    if (pieces_.empty() || literalStart != literals_.size()) return false;
    const Piece& last = pieces_.back();
    return last.row == piece.row && last.end == piece.first && !last.fallback && !piece.fallback;
  };

  for (const CellSource& cell : cells) {
    const std::optional<size_t> column = cell.first ? cell.first : cell.second;
    Piece piece{.row = cell.first ? 0U : 1U,
                .first = column.value_or(0),
                .end = column.value_or(0) + 1,
                .fallback = cell.first ? cell.second : std::nullopt};
    if (column && continuesLastRun(piece)) {
      ++pieces_.back().end;
      continue;
    }
    if (&cell != cells.data()) literals_.append(',');
    if (column) {
      piece.literal = takeLiteral();
      pieces_.push_back(piece);
    } else {
      appendField(literals_, cell.constant);
    }
  }
  ending_ = takeLiteral();

  std::array uses{std::vector<size_t>(columnCounts[0]), std::vector<size_t>(columnCounts[1])};
  for (const Piece& piece : pieces_) {
    noteUse(piece.row, piece.first, piece.end, uses[piece.row]);
    if (piece.fallback) noteUse(1, *piece.fallback, *piece.fallback + 1, uses[1]);
  }
}

void Projection::noteUse(size_t row, size_t first, size_t end, std::vector<size_t>& uses) {
  const bool reachesRowEnd = end == uses.size();
  commasNeeded_[row] = std::max(commasNeeded_[row], reachesRowEnd ? first : end);
  for (size_t column = first; column < end; ++column) {
    mostUses_[row] = std::max(mostUses_[row], ++uses[column]);
  }
}

}  // namespace riffle
