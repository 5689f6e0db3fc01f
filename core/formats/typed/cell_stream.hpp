#pragma once

#include <span>

#include "base/libraries.hpp"
#include "base/task.hpp"
#include "formats/typed/column_types.hpp"
#include "formats/typed/conversion.hpp"

// Rows as they pass to and from the SQLite and Parquet libraries. wasm/formats/cells.ts is the
// other end, and describes the bytes.
namespace riffle::typed {

// Fills the result's names and rows from a library's stream.
Task readCells(LibraryCall& call, Conversion conversion);

// How a library wants the kinds that it has no type for.
struct CellStyle {
  // As unscaled digits and as counts since 1970. Otherwise as doubles, and as text.
  bool hasDecimalsAndDates = false;
};

// Appends the table's rows to `out`. Times count in units of each type's `secondDigits`.
Task writeCells(Table& table, std::span<const ColumnType> types, CellStyle style, Sink& out,
                const Budget& budget);

// Appends all that a library gives.
Task drain(LibraryCall& call, Sink& out, const Budget& budget);

}  // namespace riffle::typed
