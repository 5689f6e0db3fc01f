#include <bit>
#include <utility>

#include "base/simd.hpp"
#include "formats/csv/scan.hpp"
#include "formats/fixed/fixed.hpp"

namespace riffle::csv {
namespace {

// Walks from one "stop" to the next: a line end, a quote, or a comma that is not the delimiter.
// Delimiters are only counted on the way, so a plain row costs the same however many it has.
//
//   7;"a;b";2,5⏎    stops       001000100101
//                   delimiters  010010010000
class Stops {
 public:
  Stops(std::string_view input, char delimiter)
      : input_(input),
        delimiter_(simd::splat(delimiter)),
        strayComma_(simd::splat(delimiter == ',' ? '"' : ',')) {}

  void seek(size_t position) {
    block_ = position;
    passed_ = 0;
    loadBlock();
  }

  // The position of the next stop. At or past the input's size if there is none.
  [[gnu::always_inline]] size_t next() {
    while (stops_ == 0) {
      passed_ += static_cast<uint32_t>(std::popcount(delimiters_));
      block_ += kBlockBytes;
      if (block_ >= input_.size()) return input_.size();
      loadBlock();
    }
    const uint64_t beforeStop = (stops_ - 1) & ~stops_;
    passed_ += static_cast<uint32_t>(std::popcount(delimiters_ & beforeStop));
    delimiters_ &= ~beforeStop;
    const size_t position = block_ + static_cast<size_t>(std::countr_zero(stops_));
    stops_ &= stops_ - 1;
    return position;
  }

  // The delimiters passed since the last call.
  uint32_t takeDelimiters() { return std::exchange(passed_, 0); }

 private:
  static constexpr size_t kBlockBytes = 64;

  [[gnu::always_inline]] void loadBlock() {
    stops_ = 0;
    delimiters_ = 0;
    for (size_t lane = 0; lane < kBlockBytes; lane += simd::kLanes) {
      const simd::Bytes bytes = simd::load(input_.data() + block_ + lane);
      const simd::Matches stops = (bytes == simd::splat('\n')) | (bytes == simd::splat('\r')) |
                                  (bytes == simd::splat('"')) | (bytes == strayComma_);
      stops_ |= uint64_t{simd::bits(stops)} << lane;
      delimiters_ |= uint64_t{simd::bits(bytes == delimiter_)} << lane;
    }
  }

  std::string_view input_;
  simd::Bytes delimiter_;
  simd::Bytes strayComma_;
  size_t block_ = 0;
  uint64_t stops_ = 0;       // Those of this block that have not been returned.
  uint64_t delimiters_ = 0;  // Those of this block that have not been counted.
  uint32_t passed_ = 0;
};

class FastScanner {
 public:
  FastScanner(const Dialect& dialect, Scan& scan)
      : scan_(scan),
        input_(scan.input),
        delimiter_(dialect.delimiter.front()),
        hasQuotes_(dialect.quote == '"'),
        keepsQuotes_(dialect.isCanonical),
        stops_(input_, delimiter_) {}

  // Reads rows until there are `mostRows`, or the next is unusual or reaches the input's end.
  void readRows(size_t mostRows) {
    stops_.seek(scan_.position);
    for (size_t count = scan_.rows.size(); count < mostRows; ++count) {
      const size_t rewrittenSize = scan_.rewritten.size();
      if (!readRow()) {
        scan_.rewritten.truncate(rewrittenSize);
        return;
      }
    }
  }

 private:
  [[gnu::always_inline]] bool readRow() {
    const size_t start = scan_.position;
    ScannedRow row{.rawStart = static_cast<uint32_t>(start),
                   .textStart = static_cast<uint32_t>(scan_.rewritten.size())};
    copied_ = start;
    size_t stop = 0;
    for (;;) {
      stop = stops_.next();
      row.fields += stops_.takeDelimiters();
      if (stop + 1 >= input_.size()) return false;
      if (isLineEnd(input_[stop])) break;
      if (!(input_[stop] == '"' ? readQuoted(stop, row) : quoteFieldWithComma(stop))) return false;
    }

    row.rawSize = static_cast<uint32_t>(stop - start);
    row.isRewritten = copied_ != start || delimiter_ != ',';
    if (row.isRewritten) {
      copyUnquotedUpTo(stop);
      row.textSize = static_cast<uint32_t>(scan_.rewritten.size() - row.textStart);
    } else {
      row.textStart = row.rawStart;
      row.textSize = row.rawSize;
    }
    scan_.rows.push_back(row);
    if (lineEndSize(input_, stop) == 2) stop = stops_.next();
    scan_.position = stop + 1;
    return true;
  }

  // Reads the field that the quote at `open` starts, and drops its quotes if it needs none.
  [[gnu::always_inline]] bool readQuoted(size_t open, ScannedRow& row) {
    if (!hasQuotes_ || (open != scan_.position && input_[open - 1] != delimiter_)) return false;
    bool needsQuotes = false;
    size_t close = 0;
    for (;; needsQuotes = true) {
      close = stops_.next();
      if (close + 1 >= input_.size()) return false;
      if (input_[close] != '"') {
        row.lines += endsLine(input_, close) ? 1 : 0;
      } else if (input_[close + 1] == '"') {
        stops_.next();
      } else {
        break;
      }
    }
    if (input_[close + 1] != delimiter_ && !isLineEnd(input_[close + 1])) return false;

    const bool holdsDelimiter = stops_.takeDelimiters() > 0;
    if (delimiter_ == ',' && (needsQuotes || holdsDelimiter || keepsQuotes_)) return true;
    copyUnquotedUpTo(open);
    const size_t dropped = needsQuotes ? 0 : 1;
    scan_.rewritten.appendPadded({input_.data() + open + dropped, close + 1 - open - 2 * dropped});
    copied_ = close + 1;
    return true;
  }

  // A decimal comma in a semicolon file: canonical form has that field in quotes.
  bool quoteFieldWithComma(size_t comma) {
    if (comma < copied_) return true;  // Another comma of the same field.
    size_t start = comma;
    while (start > scan_.position && input_[start - 1] != delimiter_) --start;
    size_t end = comma;
    for (; end < input_.size() && input_[end] != delimiter_ && !isLineEnd(input_[end]); ++end) {
      if (input_[end] == '"') return false;
    }
    copyUnquotedUpTo(start);
    scan_.rewritten.append('"');
    scan_.rewritten.appendPadded({input_.data() + start, end - start});
    scan_.rewritten.append('"');
    copied_ = end;
    return true;
  }

  // Copies fields as they are, with commas for the delimiters.
  [[gnu::always_inline]] void copyUnquotedUpTo(size_t end) {
    const size_t size = end - copied_;
    char* to = scan_.rewritten.prepare(size);
    for (size_t at = 0; at < size; at += simd::kLanes) {
      const simd::Bytes bytes = simd::load(input_.data() + copied_ + at);
      simd::store(to + at, select(bytes == simd::splat(delimiter_), simd::splat(','), bytes));
    }
    scan_.rewritten.commit(to + size);
    copied_ = end;
  }

  Scan& scan_;
  std::string_view input_;
  char delimiter_;
  bool hasQuotes_;
  bool keepsQuotes_;
  Stops stops_;
  size_t copied_ = 0;  // The row is in `rewritten` up to here.
};

}  // namespace

void scanRows(const Dialect& dialect, size_t mostRows, Scan& scan) {
  if (!dialect.widths.empty()) {
    while (scan.rows.size() < mostRows && fixed::scanRow(dialect, scan)) {
    }
    return;
  }
  const bool isUsual = dialect.delimiter.size() == 1 && dialect.escape == kNone &&
                       (dialect.quote == '"' || dialect.quote == kNone);
  do {
    if (isUsual) FastScanner(dialect, scan).readRows(mostRows);
  } while (scan.rows.size() < mostRows && scanRowSlowly(dialect, scan));
}

}  // namespace riffle::csv
