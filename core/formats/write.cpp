#include "formats/write.hpp"

#include "formats/csv/write.hpp"
#include "formats/fixed/fixed.hpp"
#include "formats/json/json.hpp"
#include "formats/parquet/parquet.hpp"
#include "formats/sql/sql.hpp"
#include "formats/sqlite/sqlite.hpp"
#include "formats/typed/column_types.hpp"
#include "formats/xlsx/xlsx.hpp"

namespace riffle {

Task writeTable(Table& table, WriteOptions options, Sink& sink, Workspace& workspace) {
  const Format format = options.format;
  if (format == Format::Csv || format == Format::Tsv) {
    co_await csv::write(table, options, sink, workspace);
  } else if (format == Format::Json || format == Format::Jsonl) {
    co_await json::write(table, options, sink, workspace);
  } else if (table.schema().empty()) {
    throw typed::unwritableTable("It has no columns, and this format needs one.",
                                 "Check that the inputs were saved or exported whole.");
  } else if (format == Format::Fixed) {
    co_await fixed::write(table, options, sink, workspace);
  } else if (format == Format::Xlsx) {
    const xlsx::SheetRows sheet{.name = options.table.value_or("Result"), .table = &table};
    co_await xlsx::write({&sheet, 1}, options.header, sink, workspace);
  } else if (format == Format::Sqlite) {
    co_await sqlite::write(table, options, sink, workspace);
  } else if (format == Format::Sql) {
    co_await sql::write(table, options, sink, workspace);
  } else {
    co_await parquet::write(table, sink, workspace);
  }
}

}  // namespace riffle
