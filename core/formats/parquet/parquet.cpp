#include "formats/parquet/parquet.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/json/json_text.hpp"
#include "formats/typed/cell_stream.hpp"

namespace riffle::parquet {
namespace {

constexpr size_t kMostDecimalDigits = 38;

void fit(typed::ColumnType& type) {
  // Nanoseconds in 64 bits reach from 1677 to 2262.
  constexpr int64_t kFurthestNanoDay = 106'750;
  type.isMixed = false;
  type.fitNumbers(kMostDecimalDigits);
  type.secondDigits = type.secondDigits > 6 ? 9 : 6;
  const bool isFar = type.firstDay < -kFurthestNanoDay || type.lastDay > kFurthestNanoDay;
  if (type.kind == Kind::Timestamp && type.secondDigits == 9 && isFar) type.makeText();
}

std::string columnJson(const std::string& name, const typed::ColumnType& type) {
  constexpr std::array<std::string_view, 11> kKindNames{"text",  "text",    "integer", "decimal",
                                                        "float", "boolean", "date",    "timestamp",
                                                        "time",  "binary",  "json"};
  return fmt::format(
      R"({{"name":{},"kind":"{}","precision":{},"scale":{},"secondDigits":{},"isUtc":{}}})",
      json::quoted(name), kKindNames[static_cast<size_t>(type.kind)],
      type.wholeDigits + type.scale <= 18 ? 18 : kMostDecimalDigits, type.scale, type.secondDigits,
      type.isUtc);
}

}  // namespace

Task read(typed::Conversion conversion) {
  const std::unique_ptr<LibraryCall> call =
      conversion.workspace.libraries.call("readParquet", "{}", conversion.source);
  co_await typed::readCells(*call, conversion);
}

Task write(Table& table, Sink& sink, Workspace& workspace) {
  typed::Survey survey;
  co_await typed::survey(table, survey);
  std::string columns;
  for (size_t i = 0; i < survey.columns.size(); ++i) {
    fit(survey.columns[i]);
    columns += (i > 0 ? "," : "") + columnJson(table.schema()[i].name, survey.columns[i]);
  }
  const std::unique_ptr<ScratchFile> cells = workspace.newScratchFile();
  co_await typed::writeCells(table, survey.columns, {.hasDecimalsAndDates = true}, *cells,
                             workspace.budget);
  const std::unique_ptr<LibraryCall> call = workspace.libraries.call(
      "writeParquet", fmt::format(R"({{"columns":[{}]}})", columns), *cells);
  co_await typed::drain(*call, sink, workspace.budget);
}

}  // namespace riffle::parquet
