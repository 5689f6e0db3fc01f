#include "formats/csv/csv_table.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/block_writer.hpp"
#include "formats/recognise.hpp"
#include "table/fields.hpp"

namespace riffle::csv {
namespace {

size_t occurrencesOf(std::string_view needle, std::string_view text) {
  size_t count = 0;
  for (size_t at = text.find(needle); at != std::string_view::npos;
       at = text.find(needle, at + needle.size())) {
    ++count;
  }
  return count;
}

bool eachLineLooksWhole(std::string_view raw, std::string_view delimiter, size_t columns) {
  while (!raw.empty()) {
    const size_t end = std::min(raw.find_first_of("\r\n"), raw.size());
    if (occurrencesOf(delimiter, raw.substr(0, end)) + 1 != columns) return false;
    raw.remove_prefix(end == raw.size() ? end : end + lineEndSize(raw, end));
  }
  return columns > 1;
}

}  // namespace

// One pass over the file: gives every row the table's width, and accounts for those it cannot.
class CsvTable::Rows final : public RowStream {
 public:
  explicit Rows(CsvTable& table)
      : table_(table), columns_(table.schema_.size()), reader_(table.newReader()) {}

  bool next(RowBatch& batch) override {
    batch.clear();
    if (isFinished_) return false;
    fetch(table_.workspace_.budget.chunkBytes);
    if (!table_.advance(reader_)) {
      finish();
      return false;
    }
    Scan& scan = reader_.scan();
    uint64_t line = reader_.line();
    batch.resize(scan.rows.size());

    Row* kept = batch.data();
    for (const ScannedRow& row : scan.rows) {
      const uint64_t rowLine = std::exchange(line, line + row.lines);
      const std::string_view text = scan.text(row);
      const bool isOrdinary =
          row.fields == columns_ && row.lines == 1 && row.flaw == Flaw::None && !isBlankRow(text);
      if (rowLine <= table_.headerLine_ || !(isOrdinary || repair(row, rowLine))) continue;
      if (row.fields < columns_) [[unlikely]]
        shortRows_.emplace_back(kept, columns_ - row.fields);
      const size_t surplus = row.fields - std::min<size_t>(row.fields, columns_);
      *kept++ = {.text = {text.data(), text.size() - surplus}, .line = rowLine};
    }
    batch.resize(static_cast<size_t>(kept - batch.data()));
    padShortRows();
    log_.noteLastRows(batch);
    log_.rows += batch.size();
    return true;
  }

  void fetch(size_t bytes) override {
    if (hasFetched()) return;
    if (setAside_) setAside_->writeFullBlocks();
    reader_.fetch(bytes);
  }

  [[nodiscard]] bool hasFetched() const override { return reader_.hasFetched(); }

 private:
  // Returns whether the row is kept.
  bool repair(const ScannedRow& row, uint64_t line) {
    const Scan& scan = reader_.scan();
    const std::string_view text = scan.text(row);
    if (row.flaw != Flaw::None) return reject(row, line);
    // In a one-column file, "" is how an empty value differs from a blank line.
    const bool isEmptyValue = columns_ == 1 && row.fields == 1 && row.rawSize > 0;
    if (isBlankRow(text) && !isEmptyValue) {
      if (row.rawSize == 0) {
        emptyLinesInRun_ = line == lastEmptyLine_ + 1 ? emptyLinesInRun_ + 1 : 1;
        lastEmptyLine_ = line;
      }
      log_.blankRows.add(line);
      return false;
    }
    if (filledWidthOf(text, row.fields) > columns_) return reject(row, line);

    const std::string& delimiter = table_.reading_.sniffed.framing.dialect.delimiter;
    if (row.lines > 1 && eachLineLooksWhole(scan.raw(row), delimiter, columns_)) {
      log_.suspectQuotes.add(line);
    }
    if (row.fields < columns_) log_.shortRows.add(line);
    return true;
  }

  void padShortRows() {
    size_t bytes = 0;
    for (const auto& [row, missing] : shortRows_) bytes += row->text.size() + missing;
    char* to = padded_.prepare(bytes);
    for (const auto& [row, missing] : shortRows_) {
      char* const end = std::fill_n(copyPadded(to, row->text), missing, ',');
      row->text = {std::exchange(to, end), end};
    }
    shortRows_.clear();
  }

  bool reject(const ScannedRow& row, uint64_t line) {
    const std::string_view raw = reader_.scan().raw(row);
    // An unclosed quote is not one bad row: it has swallowed the rest of the file.
    if (!table_.options_.setsBadRowsAside || row.flaw == Flaw::UnclosedQuote) {
      throw Error(badRow(table_.options_, row, raw, line, columns_));
    }
    if (!setAside_) {
      log_.setAsideText = std::make_shared<ScratchFile>(table_.workspace_.shelfSpace());
      setAside_.emplace(*log_.setAsideText, table_.workspace_.budget.chunkBytes);
      if (table_.reading_.sniffed.hasHeader) setAside_->pending().append(table_.rawHeader_ + '\n');
    }
    setAside_->pending().append(raw);
    setAside_->pending().append('\n');
    log_.setAside.add(line);
    return false;
  }

  void finish() {
    if (setAside_) setAside_->finish();
    if (lastEmptyLine_ + 1 == reader_.line()) log_.emptyLinesAtEnd = emptyLinesInRun_;
    log_.lastLine = reader_.line() - 1 - log_.emptyLinesAtEnd;
    table_.log_ = std::move(log_);
    isFinished_ = true;
  }

  CsvTable& table_;
  size_t columns_;
  RowReader reader_;
  ReadLog log_;
  std::optional<BlockWriter> setAside_;
  std::vector<std::pair<Row*, size_t>> shortRows_;  // With how many fields each lacks.
  ByteBuffer padded_;
  uint64_t lastEmptyLine_ = 0;
  uint64_t emptyLinesInRun_ = 0;
  bool isFinished_ = false;
};

CsvTable::CsvTable(std::shared_ptr<Source> source, ReadOptions options, FileReading reading,
                   size_t input, Workspace& workspace)
    : InputTable(std::move(options), std::move(reading), input),
      source_(std::move(source)),
      workspace_(workspace) {
  sniffHead();
  if (!reading_.sniffed.framing.dialect.widths.empty()) reading_.format = Format::Fixed;
  readHeader();
  const bool skipsLines = options_.skipLines.value_or(0) > 0 || options_.skipFooter > 0;
  if (schema_.empty() && skipsLines && source_->size() > 0) throw Error(allLinesSkipped(options_));
  if (!takesGivenNames(headerNames_)) return;
  headerNames_ = options_.columnNames;
  keepColumns(headerNames_.size());
}

void CsvTable::sniffHead() {
  // The same for every memory budget, so that no guess depends on it.
  constexpr size_t kHeadBytes = size_t{64} << 10;
  constexpr size_t kMostHeadBytes = size_t{2} << 20;

  const auto linesWanted = static_cast<ptrdiff_t>(
      std::min<uint64_t>(options_.skipLines.value_or(0), kMostHeadBytes) + 10);

  TextReader reader(*source_, workspace_.encodings, reading_.encoding);
  ByteBuffer head;
  do {
    reader.read(std::max(kHeadBytes, head.size()), head);
  } while (!reader.atEnd() && !reader.isBroken() && head.size() < kMostHeadBytes &&
           std::ranges::count_if(head.view(), isLineEnd) < linesWanted);

  refuseBinary(*source_, head.view(), reader.isBroken(), options_);
  reading_.sniffed = sniff(head.view(), reader.atEnd(), options_);
}

void CsvTable::readHeader() {
  RowReader reader = newReader();
  while (advance(reader)) {
    const Scan& scan = reader.scan();
    uint64_t line = reader.line();
    for (const ScannedRow& row : scan.rows) {
      if (row.flaw == Flaw::None && isBlankRow(scan.text(row))) {
        line += row.lines;
        continue;
      }
      if (row.fields > kMostColumns) {
        throw Error({.code = "too-many-columns",
                     .cause = fmt::format("The row has {}, and the limit is {}.",
                                          counted(row.fields, "column"), grouped(kMostColumns)),
                     .remedy = "Check the file's delimiter and line ends, or split its columns.",
                     .place = options_.file,
                     .line = line});
      }
      if (!reading_.sniffed.hasHeader) {
        headerNames_.resize(std::max<size_t>(row.fields, reading_.sniffed.usualWidth));
        keepColumns(std::clamp<size_t>(reading_.sniffed.filledWidth, 1, headerNames_.size()));
        return;
      }
      const bool isTooWide = !options_.widths.empty() && row.fields > options_.widths.size();
      if (row.flaw != Flaw::None || isTooWide)
        throw Error(badRow(options_, row, scan.raw(row), line, 0));
      headerLine_ = line + (reading_.sniffed.hasRule ? 1 : 0);
      rawHeader_ = scan.raw(row);
      headerNames_ = valuesOf(scan.text(row), row.fields);
      keepColumns(std::clamp(reading_.sniffed.filledWidth,
                             filledWidthOf(scan.text(row), row.fields), headerNames_.size()));
      return;
    }
  }
}

Task CsvTable::checkUnnamedColumns() {
  size_t width = schema_.size();
  if (width == headerNames_.size()) co_return;
  RowReader reader = newReader();
  while (width < headerNames_.size() && advance(reader)) {
    for (const ScannedRow& row : reader.scan().rows) {
      const size_t filled = filledWidthOf(reader.scan().text(row), row.fields);
      if (filled <= headerNames_.size()) width = std::max(width, filled);
    }
    co_await pause();
  }
  keepColumns(width);
}

RowReader CsvTable::newReader() {
  return {TextReader(*source_, workspace_.encodings, reading_.encoding), reading_.sniffed.framing,
          workspace_};
}

bool CsvTable::advance(RowReader& reader) const {
  const RowReader::Outcome outcome = reader.next();
  if (outcome == RowReader::Outcome::NotText)
    throw Error(notText(options_, reading_.encoding, reader.line()));
  if (outcome == RowReader::Outcome::RowTooLong) {
    throw Error(
        rowTooLong(options_, reader.scan().unfinished, reader.line(), workspace_.budget.rowBytes));
  }
  return outcome == RowReader::Outcome::Rows;
}

std::unique_ptr<RowStream> CsvTable::open() { return std::make_unique<Rows>(*this); }

}  // namespace riffle::csv
