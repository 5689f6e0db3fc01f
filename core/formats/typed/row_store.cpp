#include "formats/typed/row_store.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "base/diagnostic.hpp"
#include "base/utf8.hpp"
#include "table/fields.hpp"

namespace riffle::typed {
namespace {

struct RowHeader {
  uint32_t size;
  uint32_t commas;
  uint64_t line;
};

// Quotes mark such text as text. See table.hpp.
bool mayPassForTyped(std::string_view text) {
  if (text.empty() || isDigit(text.front())) return true;
  const char first = text.front();
  return first == '-' || first == '[' || first == '{' || text == "true" || text == "false" ||
         text == "NaN" || text == "Infinity";
}

}  // namespace

class RowStore::Rows final : public RowStream {
 public:
  Rows(RowStore& store, const Window& window, uint64_t& bytesRead)
      : store_(store), window_(window), bytesRead_(bytesRead) {}

  bool next(RowBatch& batch) override {
    batch.clear();
    if (!fill()) return false;
    text_.clear();
    ends_.clear();
    const Budget& budget = store_.budget_;
    while (hasWholeRow() && text_.size() < budget.chunkBytes && batch.size() < budget.batchRows()) {
      const RowHeader header = nextHeader();
      std::string_view row(stored_.data() + at_ + sizeof header, header.size);
      at_ += sizeof header + header.size;
      if (header.line < window_.firstLine || header.line > window_.lastLine) continue;
      const size_t cut = std::min<size_t>(window_.firstColumn, header.commas);
      row.remove_prefix(cut);
      const size_t missing = window_.columnCount - 1 - (header.commas - cut);
      char* const end = copyPadded(text_.prepare(row.size() + missing), row);
      text_.commit(missing == 0 ? end : std::fill_n(end, missing, ','));
      ends_.push_back(text_.size());
      batch.push_back({.line = header.line});
    }
    // Only now, since the text may have moved as it grew.
    for (size_t i = 0, start = 0; i < batch.size(); start = ends_[i++]) {
      batch[i].text = {text_.data() + start, ends_[i] - start};
    }
    return true;
  }

 private:
  [[nodiscard]] RowHeader nextHeader() const {
    RowHeader header{};
    std::memcpy(&header, stored_.data() + at_, sizeof header);
    return header;
  }

  [[nodiscard]] bool hasWholeRow() const {
    const size_t left = stored_.size() - at_;
    return left >= sizeof(RowHeader) && left - sizeof(RowHeader) >= nextHeader().size;
  }

  bool fill() {
    while (!hasWholeRow()) {
      if (at_ > 0) stored_.dropFront(std::exchange(at_, 0));
      const size_t count = readSome(store_.file_, offset_, store_.budget_.chunkBytes, stored_);
      if (count == 0) return false;
      bytesRead_ += count;
    }
    return true;
  }

  RowStore& store_;
  Window window_;
  uint64_t& bytesRead_;
  uint64_t offset_ = 0;
  ByteBuffer stored_;
  size_t at_ = 0;
  ByteBuffer text_;
  std::vector<size_t> ends_;
};

RowStore::RowStore(ScratchSpace& space, const Budget& budget)
    : file_(space), budget_(budget), out_(file_, budget.chunkBytes) {}

void RowStore::beginRow() {
  ByteBuffer& pending = out_.pending();
  pending.truncate(rowStart_);
  pending.commit(pending.prepare(sizeof(RowHeader)) + sizeof(RowHeader));
  commas_ = 0;
  filled_.clear();
}

void RowStore::add(size_t column, Kind kind, std::string_view text) {
  if (kind == Kind::Null) return;
  declare(column, kind);
  filled_.push_back(column);
  ByteBuffer& pending = out_.pending();
  for (; commas_ < column; ++commas_) pending.append(',');
  if (kind != Kind::Text && kind != Kind::Json) {
    // Short, so that a loop is quicker than a call out of WebAssembly.
    char* to = pending.prepare(text.size());
    for (const char byte : text) *to++ = byte;
    pending.commit(to);
  } else if (mayPassForTyped(text)) {
    columns_[column].hasMarkedText = true;
    appendQuoted(pending, text);
  } else {
    appendField(pending, text);
  }
  if (pending.size() - rowStart_ - sizeof(RowHeader) > budget_.rowBytes) {
    throw Error(tooLong(budget_));
  }
}

void RowStore::declare(size_t column, Kind kind) {
  if (column >= columns_.size()) [[unlikely]] {
    if (column >= kMostColumns) {
      throw Error({.code = "too-many-columns",
                   .cause = fmt::format("There are more than {} columns, which is the limit.",
                                        grouped(kMostColumns)),
                   .remedy = "Export fewer columns."});
    }
    columns_.resize(column + 1);
  }
  if (kind != Kind::Null) columns_[column].kinds.add(kind);
}

void RowStore::endRow(uint64_t line) {
  ByteBuffer& pending = out_.pending();
  const std::string_view row = pending.view().substr(rowStart_ + sizeof(RowHeader));
  if (utf8Prefix(row) < row.size()) {
    throw Error({.code = "bad-encoding",
                 .cause = fmt::format("The text in row {} is not Unicode.", grouped(line)),
                 .remedy = "Correct that value in the program that made the file."});
  }
  const RowHeader header{.size = static_cast<uint32_t>(row.size()),
                         .commas = static_cast<uint32_t>(commas_),
                         .line = line};
  std::memcpy(pending.data() + rowStart_, &header, sizeof header);
  for (const size_t column : filled_) columns_[column].lastLine = line;
  ++rowCount_;
  lastLine_ = line;
  out_.writeFullBlocks();
  rowStart_ = pending.size();
}

void RowStore::clear() {
  file_.clear();
  out_.pending().clear();
  rowStart_ = 0;
  rowCount_ = 0;
  lastLine_ = 0;
}

void RowStore::finish() {
  out_.pending().truncate(std::exchange(rowStart_, 0));
  out_.finish();
}

std::unique_ptr<RowStream> RowStore::open(const Window& window, uint64_t& bytesRead) {
  return std::make_unique<Rows>(*this, window, bytesRead);
}

Diagnostic tooLong(const Budget& budget) {
  return {.code = "row-too-long",
          .cause = fmt::format("A row is longer than the limit of {}.", byteSize(budget.rowBytes)),
          .remedy = "The limit is 64 MiB, or a quarter of the memory budget if that is less."};
}

}  // namespace riffle::typed
