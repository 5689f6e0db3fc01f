#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"

// The scanners cut delimited text into rows and put each in canonical form (see table.hpp).
namespace riffle::csv {

constexpr char kNone = static_cast<char>(0xFF);  // A byte that UTF-8 never holds.

struct Dialect {
  std::string delimiter = ",";  // kNone in a one-column file.
  char quote = '"';
  char escape = kNone;
  bool isCanonical = false;  // The core wrote the text, so every quote in it means something.

  // With widths, the text is in fixed-width columns and the fields above do not apply.
  std::vector<size_t> widths;  // In characters. A last of 0 runs to the line end.
  bool areWidthsGuessed = false;
  size_t recordWidth = 0;  // Set if the rows have no line ends.
};

enum class Flaw : uint8_t { None, TextAfterQuote, UnclosedQuote, CutValue };

struct ScannedRow {
  uint32_t rawStart = 0;  // The row as written, without its line end.
  uint32_t rawSize = 0;
  uint32_t textStart = 0;  // Its canonical form: in the input, or else in Scan::rewritten.
  uint32_t textSize = 0;
  uint32_t fields = 1;
  uint32_t lines = 1;
  uint32_t flawLine = 0;  // Lines from the row's start to the quote that opened the flawed field.
  Flaw flaw = Flaw::None;
  bool isRewritten = false;
};

// One call's input and output.
struct Scan {
  std::string_view input;  // Padded UTF-8 that starts at the start of a row.
  bool isLast = false;     // Nothing follows, so a row without a line end is whole.
  size_t position = 0;     // Advanced past each whole row.
  std::vector<ScannedRow> rows;
  ByteBuffer rewritten;
  ByteBuffer value;  // The scalar scanner's working space.
  // The row that `input` ends in, if that is within quotes. Its flaw is UnclosedQuote.
  ScannedRow unfinished;

  void start(std::string_view text, bool endsInput) {
    input = text;
    isLast = endsInput;
    position = 0;
    rows.clear();
    rewritten.clear();
    unfinished = {};
  }

  [[nodiscard]] std::string_view raw(const ScannedRow& row) const {
    return {input.data() + row.rawStart, row.rawSize};
  }
  [[nodiscard]] std::string_view text(const ScannedRow& row) const {
    return {(row.isRewritten ? rewritten.data() : input.data()) + row.textStart, row.textSize};
  }
};

// Reads one row a byte at a time, in any dialect. Returns false if no whole row is left.
// This is the definition that the fast scanner is tested against.
bool scanRowSlowly(const Dialect& dialect, Scan& scan);

// Reads up to `mostRows` rows, 64 bytes at a time, and leaves unusual ones to scanRowSlowly.
void scanRows(const Dialect& dialect, size_t mostRows, Scan& scan);

constexpr bool isLineEnd(char byte) { return byte == '\n' || byte == '\r'; }

// The size of the line end at `at`: 2 for CRLF, 1 for LF or CR.
constexpr size_t lineEndSize(std::string_view text, size_t at) {
  return text[at] == '\r' && at + 1 < text.size() && text[at + 1] == '\n' ? 2 : 1;
}

// Whether the byte at `at` is the last of a line end.
constexpr bool endsLine(std::string_view text, size_t at) {
  return isLineEnd(text[at]) && lineEndSize(text, at) == 1;
}

}  // namespace riffle::csv
