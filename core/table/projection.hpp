#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "table/fields.hpp"

namespace riffle {

// Where one output cell comes from. With both columns, the second fills in for an empty first.
// With neither, the cell holds `constant`.
struct CellSource {
  std::optional<size_t> first;   // A column of the first row.
  std::optional<size_t> second;  // A column of the second row.
  std::string constant;
};

// Builds an output row from one or two rows, copying runs of neighbouring fields whole.
class Projection {
 public:
  Projection(std::span<const CellSource> cells, std::array<size_t, 2> columnCounts);

  // What the SplitRow of the first (0) or second (1) row must be built with.
  [[nodiscard]] size_t commasNeeded(size_t row) const { return commasNeeded_[row]; }

  void append(const SplitRow& first, const SplitRow& second, ByteBuffer& out) const {
    char* to = out.prepare(literals_.size() + first.text().size() * mostUses_[0] +
                           second.text().size() * mostUses_[1]);
    for (const Piece& piece : pieces_) {
      if (piece.literal.size > 0) to = copyLiteral(to, piece.literal);
      std::string_view fields = (piece.row == 0 ? first : second).run(piece.first, piece.end);
      if (piece.fallback && isEmptyField(fields)) fields = second.field(*piece.fallback);
      to = copyPadded(to, fields);
    }
    out.commit(ending_.size > 0 ? copyLiteral(to, ending_) : to);
  }

 private:
  // Commas and constants, as a range of `literals_`.
  struct Literal {
    size_t start = 0;
    size_t size = 0;
  };

  // A literal, and then a run of one row's fields.
  struct Piece {
    Literal literal;
    size_t row = 0;
    size_t first = 0;
    size_t end = 0;
    std::optional<size_t> fallback;
  };

  char* copyLiteral(char* to, Literal literal) const {
    return copyPadded(to, {literals_.data() + literal.start, literal.size});
  }
  void noteUse(size_t row, size_t first, size_t end, std::vector<size_t>& uses);

  ByteBuffer literals_;
  std::vector<Piece> pieces_;
  Literal ending_;
  std::array<size_t, 2> commasNeeded_{};
  std::array<size_t, 2> mostUses_{};  // How often the most repeated field of each row is copied.
};

}  // namespace riffle
