#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/io.hpp"
#include "table/schema.hpp"

namespace riffle {

// Every row in the core is one line of canonical CSV: UTF-8, commas between as many fields as
// the table has columns, quotes only around fields that need them, and no line end. Most files
// already are that, so most rows go from input to output without being taken apart.
//
// A typed source says more with the same bytes. An empty field is NULL, and quotes that a field
// does not need mark it as text: "" is empty text, and "5" is no number.
struct Row {
  std::string_view text;  // Padded.
  uint64_t line = 0;      // Where the row starts in its file.
};

using RowBatch = std::vector<Row>;

class RowStream : public Interface {
 public:
  // Replaces `batch` with the next rows, which live until the next call. At the end it returns
  // false and leaves `batch` empty. One call does a bounded amount of work, so a batch may also
  // be empty before the end.
  virtual bool next(RowBatch& batch) = 0;

  // Reads about this many bytes ahead, if the stream can and has none left. While `hasFetched`,
  // `next` needs no host, so any thread may call it.
  virtual void fetch(size_t /*bytes*/) {}
  [[nodiscard]] virtual bool hasFetched() const { return false; }
};

// Rows that can be read any number of times: an input file, or the result of an earlier step.
class Table : public Interface {
 public:
  [[nodiscard]] virtual const Schema& schema() const = 0;

  // Names the table in messages.
  [[nodiscard]] virtual const std::string& place() const = 0;

  // What one pass adds to Activity::bytesRead.
  [[nodiscard]] virtual uint64_t byteSize() const = 0;

  virtual std::unique_ptr<RowStream> open() = 0;
};

}  // namespace riffle
