#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/task.hpp"
#include "table/fields.hpp"
#include "table/table.hpp"

// What a typed output needs to know about a table before it writes the first row.
namespace riffle::typed {

// True of all of a column's values.
struct ColumnType {
  Kind kind = Kind::Text;
  bool isMixed = false;  // Its source gave its cells several kinds, and `kind` is Text.
  bool isUntyped = false;
  bool hasNonAscii = false;
  size_t longest = 0;  // In UTF-16 units, which is how Excel and SQL Server count.

  size_t wholeDigits = 0;
  size_t scale = 0;
  size_t digits = 0;  // The most significant digits that any number has.
  bool hasExponent = false;
  bool hasNonFinite = false;
  bool fitsDouble = true;
  bool fitsInteger = true;  // Of 64 bits, with a sign.

  size_t secondDigits = 0;
  bool isUtc = false;
  int64_t firstDay = INT64_MAX;
  int64_t lastDay = INT64_MIN;

  // For a format that cannot hold these values as what they are.
  void makeText() {
    kind = Kind::Text;
    isMixed = false;
  }

  // Makes numbers Integer, or else Decimal, or else Float, whichever first holds them exactly.
  void fitNumbers(size_t mostDecimalDigits);
};

struct Survey {
  std::vector<ColumnType> columns;
  uint64_t rowCount = 0;
};

// Reads all of the table.
Task survey(Table& table, Survey& result);

struct Cell {
  Kind kind;
  std::string_view text;
};

// One pass over a table, with each cell of its column's kind, or of its own if that is mixed.
class TypedRows {
 public:
  TypedRows(Table& table, std::span<const ColumnType> types);

  bool next() { return rows_->next(batch_); }
  [[nodiscard]] const RowBatch& batch() const { return batch_; }

  // Call it once for each row, in order. The cells live until the next call.
  std::span<const Cell> cellsOf(const Row& row);

  // The error for a value of that row which the output cannot hold.
  [[nodiscard]] Error unwritable(size_t column, std::string_view problem, std::string remedy) const;

 private:
  const Schema& schema_;
  std::span<const ColumnType> types_;
  std::unique_ptr<RowStream> rows_;
  RowBatch batch_;
  SplitRow split_;
  std::vector<ByteBuffer> unquoted_;
  std::vector<Cell> cells_;
  uint64_t rowNumber_ = 0;
};

// The error for a table that the output cannot hold, whatever its rows.
Error unwritableTable(std::string cause, std::string remedy);

size_t utf16Length(std::string_view text);

}  // namespace riffle::typed
