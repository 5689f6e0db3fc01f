#include "formats/text_writer.hpp"

#include <fmt/format.h>

#include "base/diagnostic.hpp"
#include "base/utf8.hpp"
#include "formats/csv/text_reader.hpp"
#include "table/fields.hpp"

namespace riffle {

void checkWritable(const WriteOptions& options, Encodings& encodings) {
  if (options.encoding == csv::kUtf8 || encodings.encoder(options.encoding)) return;
  throw Error({.code = "unknown-encoding",
               .cause = fmt::format("{} is not a known encoding.", inQuotes(options.encoding)),
               .remedy = R"(Use a name such as "utf-8", "utf-8-bom" or "windows-1252".)",
               .place = "the output"});
}

TextWriter::TextWriter(const Schema& schema, const WriteOptions& options, Sink& sink,
                       Workspace& workspace)
    : schema_(schema),
      encoding_(options.encoding),
      encoder_(encoding_ == csv::kUtf8 ? nullptr : workspace.encodings.encoder(encoding_)),
      out_(sink, workspace.budget.chunkBytes) {
  if (options.hasByteOrderMark) text().append(kByteOrderMark);
}

void TextWriter::flush(const RowBatch& rows) {
  if (encoder_ && !encoder_->convert(text_.view(), false, out_.pending())) throwUnwritable(rows);
  text_.clear();
  out_.writeFullBlocks();
}

void TextWriter::finish() {
  flush();
  out_.finish();
}

void TextWriter::throwUnwritable(const RowBatch& rows) {
  Diagnostic error{
      .code = "unwritable-value",
      .cause = fmt::format("The delimiter or table name cannot be written in {}.", encoding_),
      .remedy = R"(Set the output's "encoding" to "utf-8", or to "utf-8-bom" for Excel.)",
      .place = "the result",
      .fixes = {{.label = "Save as UTF-8 for Excel",
                 .edits = {{.path = "/output/encoding", .value = std::string("utf-8-bom")}}}}};
  const auto check = [&](const std::vector<std::string>& values, uint64_t line) {
    ByteBuffer discarded;
    for (const std::string& value : values) {
      if (encoder_->convert(value, false, discarded)) continue;
      error.cause = fmt::format("{} cannot be written in {}.", inQuotes(value), encoding_);
      error.line = line;
      throw Error(error);
    }
  };
  for (const Row& row : rows) check(valuesOf(row.text, schema_.size()), row.line);
  check(namesOf(schema_), 1);
  throw Error(error);
}

}  // namespace riffle
