#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/block_writer.hpp"
#include "base/workspace.hpp"
#include "formats/csv/text_reader.hpp"
#include "table/projection.hpp"
#include "table/table.hpp"

namespace riffle::csv {

// Says where a result row came from: the position of a merge's input, or a join's JoinSide.
using RowTag = uint16_t;

struct FormulaCells {
  uint64_t count = 0;
  std::string first;
  std::string firstColumn;
};

// A step's result, kept as CSV with a header. The last step's is thus often ready to download.
// Write all of its rows and call `finish` before reading any, unless its sink already has them.
class StoredTable final : public Table {
 public:
  struct Page {
    std::vector<std::vector<std::string>> rows;
    std::vector<RowTag> tags;
  };

  // A final table also keeps what only the user needs: tags, an index, and its formula cells.
  StoredTable(Schema schema, std::string place, Sink& sink, bool isFinal, Workspace& workspace);

  // Discards any rows and writes the header.
  void begin();

  void write(const Projection& projection, const SplitRow& first, const SplitRow& second,
             RowTag tag) {
    const size_t start = text_.pending().size();
    projection.append(first, second, text_.pending());
    endRow(start, tag);
  }

  void write(std::string_view row, RowTag tag) {
    const size_t start = text_.pending().size();
    text_.pending().appendPadded(row);
    endRow(start, tag);
  }

  void finish();

  [[nodiscard]] const Schema& schema() const override { return schema_; }
  [[nodiscard]] const std::string& place() const override { return place_; }
  [[nodiscard]] uint64_t byteSize() const override { return sink_.size(); }
  std::unique_ptr<RowStream> open() override;

  [[nodiscard]] uint64_t rowCount() const { return rowCount_ + pendingRows_.size(); }
  [[nodiscard]] const FormulaCells& formulas() const { return formulas_; }

  // Whether the stored text is fit to download. Readers skip an empty line, and the quotes that
  // mark a typed source's text are not wanted.
  [[nodiscard]] bool isPlainCsv() const;

  // A rectangle of a final table's values, cut to the table's size.
  Page page(uint64_t firstRow, size_t rowCount, size_t firstColumn, size_t columnCount);

 private:
  class Rows;

  struct IndexEntry {
    uint64_t row;
    uint64_t offset;
  };

  void endRow(size_t start, RowTag tag) {
    ByteBuffer& text = text_.pending();
    // Minus one, so that an empty row counts as unusual too.
    if (text.size() - start - 1 >= workspace_.budget.rowBytes) [[unlikely]] {
      endUnusualRow(start);
    }
    text.append('\n');
    pendingRows_.push_back({.end = static_cast<uint32_t>(text.size()), .tag = tag});
    if (text_.hasFullBlock()) flush();
  }

  void endUnusualRow(size_t start);
  void flush();
  void findFormulas();
  void countFormulas(std::string_view row);

  struct PendingRow {
    uint32_t end;  // In the pending text.
    RowTag tag;
  };

  Schema schema_;
  std::string place_;
  Sink& sink_;
  bool isFinal_;
  Workspace& workspace_;
  BlockWriter text_;
  size_t pendingStart_ = 0;  // Where the first of `pendingRows_` starts in the pending text.
  std::vector<PendingRow> pendingRows_;
  std::unique_ptr<ScratchFile> tagFile_;
  BlockWriter tags_;
  std::vector<IndexEntry> index_;
  uint64_t rowCount_ = 0;
  bool hasEmptyLines_ = false;
  FormulaCells formulas_;
  SplitRow split_;
  ByteBuffer unquoted_;
  Encoding encoding_{.name = std::string(kUtf8)};
};

}  // namespace riffle::csv
