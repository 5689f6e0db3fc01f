#include "formats/csv/write.hpp"

#include "formats/csv/formulas.hpp"
#include "formats/text_writer.hpp"
#include "table/fields.hpp"

namespace riffle::csv {
namespace {

bool writesRowsAsTheyAre(const WriteOptions& options) {
  return options.delimiter == "," && !options.guardFormulas && options.quoting != Quoting::All;
}

class RowWriter {
 public:
  RowWriter(size_t columns, const WriteOptions& options)
      : columns_(columns),
        options_(options),
        isCanonical_(writesRowsAsTheyAre(options)),
        separators_((columns > 1 ? options.delimiter : "") + "\r\n"),
        split_(columns) {}

  void append(std::string_view row, ByteBuffer& text) {
    if ((row.empty() || row == R"("")") && options_.quoting != Quoting::Least) {
      text.append(R"("")");  // Readers skip an empty line.
    } else if (isCanonical_ && !row.contains('"')) {
      text.appendPadded(row);
    } else {
      appendValues(row, text);
    }
    text.append(options_.lineEnd);
  }

 private:
  void appendValues(std::string_view row, ByteBuffer& text) {
    split_.assign(row);
    for (size_t column = 0; column < columns_; ++column) {
      if (column > 0) text.append(options_.delimiter);
      const std::string_view value = valueOf(split_.field(column), unquoted_);
      if (options_.guardFormulas && isFormula(value)) {
        appendValue("'" + std::string(value), text);
      } else {
        appendValue(value, text);
      }
    }
  }

  void appendValue(std::string_view value, ByteBuffer& text) const {
    if (options_.quoting == Quoting::All) {
      appendQuoted(text, value);
    } else if (options_.quoting == Quoting::Least &&
               value.find_first_of(separators_) == std::string_view::npos) {
      text.append(value);
    } else {
      appendField(text, value, options_.delimiter);
    }
  }

  size_t columns_;
  const WriteOptions& options_;
  bool isCanonical_;
  std::string separators_;
  SplitRow split_;
  ByteBuffer unquoted_;
};

}  // namespace

Task write(Table& table, const WriteOptions& options, Sink& sink, Workspace& workspace) {
  const Schema& schema = table.schema();
  TextWriter out(schema, options, sink, workspace);
  RowWriter writer(schema.size(), options);
  if (options.header && !schema.empty()) writer.append(rowOf(namesOf(schema)).view(), out.text());
  out.flush();
  const std::unique_ptr<RowStream> rows = table.open();
  for (RowBatch batch; rows->next(batch);) {
    for (const Row& row : batch) writer.append(row.text, out.text());
    out.flush(batch);
    co_await pause();
  }
  out.finish();
}

}  // namespace riffle::csv
