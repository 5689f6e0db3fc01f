#include "formats/csv/stored_table.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "base/diagnostic.hpp"
#include "formats/csv/formulas.hpp"
#include "formats/csv/row_reader.hpp"

namespace riffle::csv {

class StoredTable::Rows final : public RowStream {
 public:
  Rows(StoredTable& table, uint64_t offset)
      : table_(table),
        reader_(TextReader(table.sink_, table.workspace_.encodings, table.encoding_, offset),
                {.dialect = {.isCanonical = true}}, table.workspace_) {}

  bool next(RowBatch& batch) override {
    batch.clear();
    const RowReader::Outcome outcome = reader_.next();
    if (outcome == RowReader::Outcome::End) return false;
    if (outcome != RowReader::Outcome::Rows) throwDamaged();
    uint64_t line = reader_.line() + 1;  // As in a download, which starts with the header.
    for (const ScannedRow& row : reader_.scan().rows) {
      if (row.fields != table_.schema_.size()) throwDamaged();
      batch.push_back({.text = reader_.scan().text(row), .line = line});
      line += row.lines;
    }
    return true;
  }

  void fetch(size_t bytes) override { reader_.fetch(bytes); }
  [[nodiscard]] bool hasFetched() const override { return reader_.hasFetched(); }

 private:
  [[noreturn]] void throwDamaged() const {
    throw Error({.code = "storage-failed",
                 .cause = "Temporary storage gave back other bytes than were written to it.",
                 .remedy = "Run again.",
                 .place = table_.place_});
  }

  StoredTable& table_;
  RowReader reader_;
};

StoredTable::StoredTable(Schema schema, std::string place, Sink& sink, bool isFinal,
                         Workspace& workspace)
    : schema_(std::move(schema)),
      place_(std::move(place)),
      sink_(sink),
      isFinal_(isFinal),
      workspace_(workspace),
      text_(sink, workspace.budget.chunkBytes),
      tagFile_(workspace.newScratchFile()),
      tags_(*tagFile_, workspace.budget.chunkBytes),
      split_(schema_.size()) {}

void StoredTable::begin() {
  sink_.clear();
  tagFile_->clear();
  tags_.pending().clear();
  pendingRows_.clear();
  rowCount_ = 0;
  formulas_ = {};
  hasEmptyLines_ = false;

  ByteBuffer& text = text_.pending();
  text = rowOf(namesOf(schema_));
  if (isFinal_) countFormulas(text.view());
  if (!schema_.empty()) text.append('\n');
  pendingStart_ = text.size();
  index_ = {{.row = 0, .offset = text.size()}};
}

void StoredTable::endUnusualRow(size_t start) {
  if (text_.pending().size() == start) {
    hasEmptyLines_ = true;
    return;
  }
  throw Error({.code = "row-too-long",
               .cause = fmt::format("A result row is longer than the limit of {}.",
                                    riffle::byteSize(workspace_.budget.rowBytes)),
               .remedy = "Leave out the longest columns with \"columns\".",
               .place = place_});
}

void StoredTable::flush() {
  rowCount_ += pendingRows_.size();
  if (isFinal_) {
    findFormulas();
    char* to = tags_.pending().prepare(pendingRows_.size() * sizeof(RowTag));
    for (const PendingRow& row : pendingRows_) {
      std::memcpy(to, &row.tag, sizeof(RowTag));
      to += sizeof(RowTag);
    }
    tags_.pending().commit(to);
    tags_.writeFullBlocks();
    index_.push_back({.row = rowCount_, .offset = text_.size()});
  }
  pendingRows_.clear();
  text_.writeFullBlocks();
  pendingStart_ = text_.pending().size();
}

void StoredTable::finish() {
  flush();
  text_.finish();
  tags_.finish();
  pendingRows_.shrink_to_fit();
}

void StoredTable::findFormulas() {
  const std::string_view text = text_.pending().view();
  auto row = pendingRows_.begin();
  // Nothing may precede the first row for the search to look back at, so it is always examined.
  for (size_t at = pendingStart_; at < text.size(); at = findPossibleFormula(text, row->end)) {
    while (row->end <= at) ++row;
    const size_t start = row == pendingRows_.begin() ? pendingStart_ : std::prev(row)->end;
    countFormulas(text.substr(start, row->end - 1 - start));
  }
}

void StoredTable::countFormulas(std::string_view row) {
  split_.assign(row);
  for (size_t column = 0; column < schema_.size(); ++column) {
    const std::string_view value = valueOf(split_.field(column), unquoted_);
    if (isFormula(value) && formulas_.count++ == 0) {
      formulas_.first = value;
      formulas_.firstColumn = schema_[column].name;
    }
  }
}

bool StoredTable::isPlainCsv() const {
  return !hasEmptyLines_ && std::ranges::none_of(schema_, &Column::hasMarkedText);
}

std::unique_ptr<RowStream> StoredTable::open() {
  const size_t headerBytes = rowOf(namesOf(schema_)).size() + (schema_.empty() ? 0 : 1);
  return std::make_unique<Rows>(*this, headerBytes);
}

StoredTable::Page StoredTable::page(uint64_t firstRow, size_t rowCount, size_t firstColumn,
                                    size_t columnCount) {
  Page page;
  if (firstRow >= rowCount_) return page;
  page.tags.resize(static_cast<size_t>(std::min<uint64_t>(rowCount, rowCount_ - firstRow)));
  tagFile_->read(firstRow * sizeof(RowTag),
                 {reinterpret_cast<char*>(page.tags.data()), page.tags.size() * sizeof(RowTag)});

  const IndexEntry start =
      *std::prev(std::ranges::upper_bound(index_, firstRow, {}, &IndexEntry::row));
  const size_t endColumn =
      std::min(schema_.size(), firstColumn + std::min(columnCount, kMostColumns));
  Rows rows(*this, start.offset);
  RowBatch batch;
  for (uint64_t number = start.row; page.rows.size() < page.tags.size() && rows.next(batch);) {
    for (const Row& row : batch) {
      if (number++ < firstRow || page.rows.size() == page.tags.size()) continue;
      split_.assign(row.text);
      std::vector<std::string>& values = page.rows.emplace_back();
      for (size_t column = firstColumn; column < endColumn; ++column) {
        values.emplace_back(valueOf(split_.field(column), unquoted_));
      }
    }
  }
  return page;
}

}  // namespace riffle::csv
