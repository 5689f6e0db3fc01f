#include <algorithm>

#include <fmt/format.h>

#include "formats/sql/script.hpp"
#include "formats/sql/sql.hpp"
#include "formats/sqlite/sqlite.hpp"
#include "formats/typed/converted_table.hpp"

namespace riffle::sql {
namespace {

void takeRows(ScriptTable& table, typed::Converted& result) {
  result.rows = std::move(table.rows);
  for (const ScriptColumn& column : table.columns) {
    result.rows->declare(result.names.size(), column.type.declared.kind);
    result.names.push_back(column.name);
  }
  result.rows->finish();
  result.reading.hasLines = false;
  if (table.computed.empty()) return;
  result.notices.push_back(
      {.code = "computed-columns",
       .cause = fmt::format("The script has no values for the computed {}, so Riffle has none.",
                            listed(table.computed)),
       .remedy = R"(Compute them with a "query", or export the table in another format.)"});
}

Task runQuery(std::list<ScriptTable>& tables, typed::Conversion conversion) {
  std::list<typed::ConvertedTable> opened;
  std::vector<sqlite::NamedRows> named;
  for (ScriptTable& table : tables) {
    if (!table.rows || table.columns.empty()) continue;
    const auto converted = std::make_shared<typed::Converted>();
    takeRows(table, *converted);
    // SQLite has no schemas, so "Sales.Part" is "Part" unless another table is too.
    const bool isSole = std::ranges::count_if(tables, [&](const ScriptTable& other) {
                          return typed::mayNameTable(table.name, other.name);
                        }) == 1;
    named.push_back(
        {.name = table.name.substr(isSole ? table.name.rfind('.') + 1 : 0),
         .table = &opened.emplace_back(converted, ReadOptions(), 0, conversion.workspace)});
  }
  co_await sqlite::query(named, conversion);
}

}  // namespace

Task read(typed::Conversion conversion) {
  constexpr uint64_t kStepsBetweenPauses = 500;
  Script script(conversion);
  for (uint64_t steps = 1; script.advance(); ++steps) {
    if (steps % kStepsBetweenPauses == 0) co_await pause();
  }
  std::list<ScriptTable>& tables = script.tables();
  tables.remove_if([](const ScriptTable& table) { return isInternal(table.name); });
  std::vector<std::string> names;
  for (const ScriptTable& table : tables) names.push_back(table.name);
  if (conversion.options.query) {
    conversion.result.reading.tables = names;
    co_await runQuery(tables, conversion);
  } else {
    const auto chosen = static_cast<ptrdiff_t>(conversion.chooseTable(names, "table"));
    takeRows(*std::next(tables.begin(), chosen), conversion.result);
  }
}

}  // namespace riffle::sql
