#pragma once

#include <memory>

#include "base/block_writer.hpp"
#include "base/workspace.hpp"
#include "formats/file_options.hpp"
#include "table/table.hpp"

namespace riffle {

// Throws Error if the options name an encoding that cannot be written.
void checkWritable(const WriteOptions& options, Encodings& encodings);

// Writes a text file in the output's encoding.
class TextWriter {
 public:
  TextWriter(const Schema& schema, const WriteOptions& options, Sink& sink, Workspace& workspace);

  // Write UTF-8 into this, then call `flush`.
  ByteBuffer& text() { return encoder_ ? text_ : out_.pending(); }

  // `rows` are those that the text was made of. A value in them, or a column name, that the
  // encoding cannot hold throws Error.
  void flush(const RowBatch& rows = {});
  void finish();

 private:
  [[noreturn]] void throwUnwritable(const RowBatch& rows);

  const Schema& schema_;
  std::string encoding_;
  std::unique_ptr<Transcoder> encoder_;
  BlockWriter out_;
  ByteBuffer text_;
};

}  // namespace riffle
