#include "formats/sql/quoting.hpp"

#include <fmt/format.h>

#include "formats/typed/column_types.hpp"

namespace riffle::sql {

std::string enclosed(std::string_view text, char open, char close) {
  std::string result(1, open);
  for (const char byte : text) result.append(byte == close ? 2 : 1, byte);
  return result + close;
}

std::vector<std::string> columnNames(Schema schema, size_t mostColumns, std::string_view database) {
  if (schema.size() > mostColumns) {
    throw typed::unwritableTable(
        fmt::format("It has {}, and a {} table can have {}.", counted(schema.size(), "column"),
                    database, grouped(mostColumns)),
        R"(Pick fewer with "columns", or choose another format.)");
  }
  for (const Column& column : schema) {
    if (!column.name.contains('\0')) continue;
    throw typed::unwritableTable(
        fmt::format("{} cannot name a column in {}.", inQuotes(column.name), database),
        R"(Rename it with "columns".)");
  }
  makeNamesUnique(schema, NameClash::IgnoringCase);
  return namesOf(schema);
}

}  // namespace riffle::sql
