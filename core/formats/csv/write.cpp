#include "formats/csv/write.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/block_writer.hpp"
#include "base/diagnostic.hpp"
#include "base/utf8.hpp"
#include "formats/csv/formulas.hpp"
#include "formats/csv/text_reader.hpp"
#include "table/fields.hpp"

namespace riffle::csv {
namespace {

class Writer {
 public:
  Writer(const Schema& schema, WriteOptions options, Sink& sink, Workspace& workspace)
      : schema_(schema),
        options_(std::move(options)),
        encoder_(options_.encoding == kUtf8 ? nullptr
                                            : workspace.encodings.encoder(options_.encoding)),
        out_(sink, workspace.budget.chunkBytes),
        split_(schema.size()) {}

  void writeHeader() {
    if (options_.hasByteOrderMark) text_.append(kByteOrderMark);
    ByteBuffer names;
    for (const Column& column : schema_) {
      if (&column != schema_.data()) names.append(',');
      appendField(names, column.name);
    }
    const bool hasHeader = options_.header && !schema_.empty();
    write(hasHeader ? RowBatch{{.text = names.view(), .line = 1}} : RowBatch{});
  }

  void write(const RowBatch& rows) {
    for (const Row& row : rows) appendRow(row.text);
    if (!encoder_) {
      out_.pending().append(text_.view());
    } else if (!encoder_->convert(text_.view(), false, out_.pending())) {
      throwUnwritable(rows);
    }
    text_.clear();
    out_.writeFullBlocks();
  }

  void finish() { out_.finish(); }

 private:
  void appendRow(std::string_view row) {
    if (row.empty()) {
      text_.append(R"("")");
    } else if (options_.delimiter == "," && !options_.guardFormulas) {
      text_.appendPadded(row);
    } else {
      split_.assign(row);
      for (size_t column = 0; column < schema_.size(); ++column) {
        if (column > 0) text_.append(options_.delimiter);
        const std::string_view value = valueOf(split_.field(column), unquoted_);
        if (options_.guardFormulas && isFormula(value)) {
          appendField(text_, "'" + std::string(value), options_.delimiter);
        } else {
          appendField(text_, value, options_.delimiter);
        }
      }
    }
    text_.append(options_.lineEnd);
  }

  [[noreturn]] void throwUnwritable(const RowBatch& rows) {
    Diagnostic error{
        .code = "unwritable-value",
        .cause = fmt::format("The delimiter cannot be written in {}.", options_.encoding),
        .remedy = R"(Set the output's "encoding" to "utf-8", or to "utf-8-bom" for Excel.)",
        .place = "the result",
        .fixes = {{.label = "Save as UTF-8 for Excel",
                   .edits = {{.path = "/output/encoding", .value = std::string("utf-8-bom")}}}}};
    ByteBuffer discarded;
    for (const Row& row : rows) {
      for (const std::string& value : valuesOf(row.text, schema_.size())) {
        if (encoder_->convert(value, false, discarded)) continue;
        error.cause =
            fmt::format("{} cannot be written in {}.", inQuotes(value), options_.encoding);
        error.line = row.line;
        throw Error(error);
      }
    }
    throw Error(error);
  }

  const Schema& schema_;
  WriteOptions options_;
  std::unique_ptr<Transcoder> encoder_;
  BlockWriter out_;
  SplitRow split_;
  ByteBuffer text_;
  ByteBuffer unquoted_;
};

}  // namespace

void checkWritable(const WriteOptions& options, Encodings& encodings) {
  if (options.encoding == kUtf8 || encodings.encoder(options.encoding)) return;
  throw Error({.code = "unknown-encoding",
               .cause = fmt::format("{} is not a known encoding.", inQuotes(options.encoding)),
               .remedy = R"(Use a name such as "utf-8", "utf-8-bom" or "windows-1252".)",
               .place = "the output"});
}

Task write(Table& table, WriteOptions options, Sink& sink, Workspace& workspace) {
  checkWritable(options, workspace.encodings);
  sink.clear();
  Writer writer(table.schema(), std::move(options), sink, workspace);
  writer.writeHeader();
  const std::unique_ptr<RowStream> rows = table.open();
  for (RowBatch batch; rows->next(batch);) {
    writer.write(batch);
    co_await pause();
  }
  writer.finish();
}

}  // namespace riffle::csv
