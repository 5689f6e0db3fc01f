#include "formats/json/json.hpp"
#include "formats/json/json_text.hpp"
#include "formats/text_writer.hpp"
#include "formats/typed/column_types.hpp"
#include "formats/typed/spelling.hpp"

namespace riffle::json {

Task write(Table& table, const WriteOptions& options, Sink& sink, Workspace& workspace) {
  typed::Survey survey;
  co_await typed::survey(table, survey);
  std::vector<std::string> keys;
  for (size_t i = 0; i < survey.columns.size(); ++i) {
    keys.push_back((i == 0 ? "{" : ",") + quoted(table.schema()[i].name) + ":");
    // Most programs read a JSON number as a double, and would change a long id.
    typed::ColumnType& type = survey.columns[i];
    if (type.isUntyped && type.digits > typed::kDoubleDigits) type.makeText();
  }

  const bool isList = options.format == Format::Json;
  TextWriter out(table.schema(), {}, sink, workspace);
  if (isList) out.text().append('[' + options.lineEnd);
  uint64_t rowsLeft = survey.rowCount;
  for (typed::TypedRows rows(table, survey.columns); rows.next();) {
    for (const Row& row : rows.batch()) {
      const std::span<const typed::Cell> cells = rows.cellsOf(row);
      for (size_t i = 0; i < cells.size(); ++i) {
        out.text().append(keys[i]);
        appendValue(cells[i].kind, cells[i].text, out.text());
      }
      out.text().append(isList && --rowsLeft > 0 ? "}," : "}");
      out.text().append(options.lineEnd);
      out.flush();
    }
    co_await pause();
  }
  if (isList) out.text().append(']' + options.lineEnd);
  out.finish();
}

}  // namespace riffle::json
