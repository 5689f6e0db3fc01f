#include "formats/csv/row_reader.hpp"

#include <algorithm>
#include <utility>

namespace riffle::csv {

RowReader::Outcome RowReader::next() {
  line_ = nextLine_;
  if (isWindowUsedUp_) {
    if (const Outcome outcome = refill(workspace_.budget.chunkBytes); outcome != Outcome::Rows)
      return outcome;
  }
  const size_t mostRows = workspace_.budget.batchRows();
  scan_.start(window_.view().substr(start_, end_ - start_), text_.atEnd());
  scanRows(framing_.dialect, mostRows, scan_);
  start_ += scan_.position;
  isWindowUsedUp_ = scan_.rows.size() < mostRows;
  unreportedRows_ += scan_.rows.size();
  const size_t mostBytes = workspace_.budget.rowBytes;
  uint64_t line = nextLine_;
  for (const ScannedRow& row : scan_.rows) {
    if (row.rawSize > mostBytes) {
      line_ = line;
      scan_.unfinished = row;
      return Outcome::RowTooLong;
    }
    line += row.lines;
  }
  nextLine_ = line;
  return Outcome::Rows;
}

RowReader::Outcome RowReader::refill(size_t bytes) {
  workspace_.activity.rowsRead += std::exchange(unreportedRows_, 0);
  if (hasRead_ && text_.atEnd()) return Outcome::End;
  window_.dropFront(start_);
  start_ = 0;
  const std::string_view pending = window_.view();
  if (text_.isBroken()) {
    for (size_t at = 0; at < pending.size(); ++at) line_ += endsLine(pending, at) ? 1 : 0;
    return Outcome::NotText;
  }
  const Budget& budget = workspace_.budget;
  if (pending.size() > budget.rowBytes + 1) return Outcome::RowTooLong;

  // A long row is scanned again after each read, so the reads double to keep that linear.
  const size_t doubled = std::min(pending.size(), budget.rowBytes + 2 - pending.size());
  const uint64_t offset = text_.offset();
  text_.read(std::max(bytes, doubled), window_);
  workspace_.activity.bytesRead += text_.offset() - offset;
  hasRead_ = true;
  skipLeadingLines();
  end_ = nextLine_ <= framing_.skipLines ? start_ : footerStart();
  return Outcome::Rows;
}

void RowReader::skipLeadingLines() {
  const std::string_view text = window_.view();
  while (nextLine_ <= framing_.skipLines) {
    const size_t end = text.find_first_of("\r\n", start_);
    if (end == std::string_view::npos || (text.substr(end) == "\r" && !text_.atEnd())) break;
    start_ = end + lineEndSize(text, end);
    line_ = ++nextLine_;
  }
}

// The window's last lines could be the file's, so they wait until more has been read.
size_t RowReader::footerStart() const {
  const std::string_view text = window_.view();
  size_t at = text.size();
  if (framing_.skipFooter == 0) return at;
  while (at > start_ && isLineEnd(text[at - 1])) --at;
  for (uint64_t lines = framing_.skipFooter; at > start_; --at) {
    if (endsLine(text, at - 1) && --lines == 0) break;
  }
  return at;
}

}  // namespace riffle::csv
