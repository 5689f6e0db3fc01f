#include "formats/sqlite/sqlite.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/json/json_text.hpp"
#include "formats/sql/quoting.hpp"
#include "formats/typed/cell_stream.hpp"
#include "formats/typed/spelling.hpp"
#include "table/fields.hpp"

namespace riffle::sqlite {
namespace {

constexpr size_t kMostTableColumns = 2000;

constexpr std::string_view kListTables =
    "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') "
    "AND substr(name, 1, 7) <> 'sqlite_' ORDER BY type, rowid";

std::string quotedName(std::string_view name) { return sql::enclosed(name, '"', '"'); }

Task select(Source& database, std::string_view query, typed::Conversion conversion) {
  const std::unique_ptr<LibraryCall> call = conversion.workspace.libraries.call(
      "querySqlite", fmt::format(R"({{"query":{}}})", json::quoted(query)), database);
  co_await typed::readCells(*call, conversion);
}

Task listTables(typed::Conversion conversion, std::vector<std::string>& names) {
  conversion.isSample = false;
  co_await select(conversion.source, kListTables, conversion);
  uint64_t bytesRead = 0;
  const auto rows = conversion.result.rows->open({.columnCount = 1}, bytesRead);
  for (RowBatch batch; rows->next(batch);) {
    for (const Row& row : batch) names.push_back(valuesOf(row.text, 1).front());
  }
}

// SQLite stores a number as a 64-bit integer or a double, so one that fits neither is kept as
// text. A type name with "TEXT" in it stops SQLite from converting it.
std::string declarationFor(typed::ColumnType& type, bool isForQuery) {
  const bool isExact = type.digits <= typed::kDoubleDigits || (type.scale == 0 && type.fitsInteger);
  const std::string size =
      fmt::format("({},{})", std::max<size_t>(type.wholeDigits, 1) + type.scale, type.scale);
  const bool isLongDecimal = type.kind == Kind::Decimal && !isExact;
  // SQLite would store NaN as NULL.
  if (type.hasNonFinite || (type.isMixed && !isExact && !type.fitsDouble)) type.makeText();
  if (isLongDecimal && !type.isUntyped) {
    type.makeText();
    return "DECIMAL_TEXT" + size + (isForQuery ? " COLLATE decimal" : "");
  }
  type.fitNumbers(isExact ? SIZE_MAX : 0);
  if (type.isMixed) return "";
  switch (type.kind) {
    case Kind::Integer: return "INTEGER";
    case Kind::Decimal: return "DECIMAL" + size;
    case Kind::Float: return "REAL";
    case Kind::Boolean: return "BOOLEAN";
    case Kind::Date: return isForQuery ? "DATE_TEXT COLLATE moment" : "DATE";
    case Kind::Timestamp: return isForQuery ? "DATETIME_TEXT COLLATE moment" : "DATETIME";
    case Kind::Time: return "TIME";
    case Kind::Binary: return "BLOB";
    case Kind::Json: return "JSON";
    default: return "TEXT";
  }
}

// Writes one table's rows to `cells`, and adds what the library needs to know of it to `list`.
Task addTable(const NamedRows& rows, bool isForQuery, Sink& cells, std::string& list,
              const Budget& budget) {
  const std::vector<std::string> names =
      sql::columnNames(rows.table->schema(), kMostTableColumns, "SQLite");
  typed::Survey survey;
  co_await typed::survey(*rows.table, survey);
  std::string columns;
  for (size_t i = 0; i < names.size(); ++i) {
    columns += fmt::format("{}{} {}", i > 0 ? ", " : "", quotedName(names[i]),
                           declarationFor(survey.columns[i], isForQuery));
  }
  co_await typed::writeCells(*rows.table, survey.columns, {}, cells, budget);
  list += fmt::format(R"({}{{"name":{},"columns":{},"width":{},"end":{}}})",
                      list.empty() ? "" : ",", json::quoted(quotedName(rows.name)),
                      json::quoted(columns), names.size(), cells.size());
}

Task writeDatabase(std::span<const NamedRows> tables, bool isForQuery, Sink& sink,
                   Workspace& workspace) {
  const std::unique_ptr<ScratchFile> cells = workspace.newScratchFile();
  std::string list;
  for (const NamedRows& rows : tables)
    co_await addTable(rows, isForQuery, *cells, list, workspace.budget);
  const std::unique_ptr<LibraryCall> call =
      workspace.libraries.call("writeSqlite", fmt::format(R"({{"tables":[{}]}})", list), *cells);
  co_await typed::drain(*call, sink, workspace.budget);
}

}  // namespace

Task read(typed::Conversion conversion) {
  std::vector<std::string> names;
  co_await listTables(conversion, names);
  if (const std::optional<std::string>& query = conversion.options.query) {
    conversion.result.reading.tables = names;
    co_await select(conversion.source, *query, conversion);
  } else {
    const std::string all =
        "SELECT * FROM " + quotedName(names[conversion.chooseTable(names, "table")]);
    co_await select(conversion.source, all, conversion);
  }
}

Task query(std::span<const NamedRows> tables, typed::Conversion conversion) {
  const std::unique_ptr<ScratchFile> database = conversion.workspace.newScratchFile();
  co_await writeDatabase(tables, true, *database, conversion.workspace);
  const std::string text = conversion.options.query.value_or("");
  co_await select(*database, text, conversion);
}

Task write(Table& table, const WriteOptions& options, Sink& sink, Workspace& workspace) {
  const NamedRows rows{.name = options.table.value_or("result"), .table = &table};
  co_await writeDatabase({&rows, 1}, false, sink, workspace);
}

}  // namespace riffle::sqlite
