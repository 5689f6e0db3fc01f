#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/scratch_file.hpp"
#include "formats/csv/sniff.hpp"
#include "formats/file_options.hpp"
#include "table/table.hpp"

// What one pass over a file found, and how it is put to the user.
namespace riffle::csv {

struct Occurrences {
  uint64_t count = 0;
  uint64_t firstLine = 0;

  void add(uint64_t line) {
    if (count++ == 0) firstLine = line;
  }
};

struct RowStart {
  std::string text;
  uint64_t line;
};

struct ReadLog {
  uint64_t rows = 0;  // Those passed on to steps.
  Occurrences blankRows;
  uint64_t emptyLinesAtEnd = 0;  // Among the blank rows, and not worth a notice.
  Occurrences shortRows;
  Occurrences suspectQuotes;  // Quoted fields whose lines each look like a whole row.
  Occurrences setAside;
  std::shared_ptr<ScratchFile> setAsideText;  // The header and those rows, as written.
  std::vector<RowStart> lastRows;             // Where a footer could start.
  uint64_t lastLine = 0;                      // That is not empty.

  void noteLastRows(std::span<const Row> batch);
};

std::vector<Diagnostic> noticesFor(const ReadOptions& options, const Sniffed& sniffed,
                                   const Encoding& encoding, const ReadLog& log);

// A row with a flaw, or with a value beyond the table's `columns`.
Diagnostic badRow(const ReadOptions& options, const ScannedRow& row, std::string_view raw,
                  uint64_t line, size_t columns);

Diagnostic allLinesSkipped(const ReadOptions& options);

// A RowReader's NotText or RowTooLong.
Diagnostic notText(const ReadOptions& options, const Encoding& encoding, uint64_t line);
Diagnostic rowTooLong(const ReadOptions& options, const ScannedRow& row, uint64_t line,
                      size_t limit);

}  // namespace riffle::csv
