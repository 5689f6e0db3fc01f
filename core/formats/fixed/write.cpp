#include <algorithm>

#include <fmt/format.h>

#include "base/utf8.hpp"
#include "formats/fixed/fixed.hpp"
#include "formats/text_writer.hpp"
#include "formats/typed/column_types.hpp"

namespace riffle::fixed {
namespace {

constexpr size_t kGap = 2;

size_t characterCount(std::string_view text) {
  return static_cast<size_t>(
      std::ranges::count_if(text, [](char byte) { return !isContinuation(byte); }));
}

// Returns what is wrong with the value, or else appends it.
std::string appendPadded(std::string_view value, size_t width, ByteBuffer& out) {
  const size_t length = characterCount(value);
  if (width > 0 && length > width) return fmt::format("is longer than its width of {}", width);
  if (std::ranges::any_of(value, csv::isLineEnd))
    return "has a line break, which would end the row";
  if (value.starts_with(' ') || value.ends_with(' ')) {
    return "starts or ends with a space, which would be taken for padding";
  }
  out.append(value);
  if (width > 0) out.commit(std::fill_n(out.prepare(width - length), width - length, ' '));
  return {};
}

std::vector<size_t> widthsThatFit(const Schema& schema, const typed::Survey& survey, bool header) {
  std::vector<size_t> widths(schema.size());
  for (size_t i = 0; i < schema.size(); ++i) {
    const size_t name = header ? characterCount(schema[i].name) : 1;
    widths[i] = std::max(survey.columns[i].longest, name) + (i + 1 < schema.size() ? kGap : 0);
  }
  return widths;
}

}  // namespace

Task write(Table& table, const WriteOptions& options, Sink& sink, Workspace& workspace) {
  const std::string remedy =
      R"(Change the output's "widths" or that value, or choose another format.)";
  const Schema& schema = table.schema();
  std::vector<size_t> widths = options.widths;
  if (widths.empty()) {
    typed::Survey survey;
    co_await typed::survey(table, survey);
    widths = widthsThatFit(schema, survey, options.header);
  }
  if (widths.size() != schema.size()) {
    throw typed::unwritableTable(
        fmt::format("It has {}, and the output has {}.", counted(schema.size(), "column"),
                    counted(widths.size(), "width")),
        R"(Give a width for each column, or remove "widths".)");
  }

  TextWriter out(schema, options, sink, workspace);
  for (size_t i = 0; options.header && i < schema.size(); ++i) {
    const std::string problem = appendPadded(schema[i].name, widths[i], out.text());
    if (problem.empty()) continue;
    throw typed::unwritableTable(
        fmt::format("The column name {} {}.", inQuotes(schema[i].name), problem), remedy);
  }
  if (options.header) out.text().append(options.lineEnd);
  out.flush();

  const std::vector<typed::ColumnType> asText(schema.size());
  for (typed::TypedRows rows(table, asText); rows.next();) {
    for (const Row& row : rows.batch()) {
      const std::span<const typed::Cell> cells = rows.cellsOf(row);
      for (size_t i = 0; i < cells.size(); ++i) {
        const std::string problem = appendPadded(cells[i].text, widths[i], out.text());
        if (!problem.empty()) throw rows.unwritable(i, problem, remedy);
      }
      out.text().append(options.lineEnd);
      // Padding can make a batch of any size.
      if (out.text().size() >= workspace.budget.chunkBytes) out.flush(rows.batch());
    }
    out.flush(rows.batch());
    co_await pause();
  }
  out.finish();
}

}  // namespace riffle::fixed
