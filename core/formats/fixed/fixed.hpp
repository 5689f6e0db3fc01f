#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "formats/csv/scan.hpp"
#include "formats/file_options.hpp"
#include "table/table.hpp"

// Text whose columns each take so many characters. It is read as one more dialect of delimited
// text, and so has the same encodings, titles, footers and bad rows.
namespace riffle::fixed {

// Reads one row by the dialect's widths. Returns false if no whole row is left.
bool scanRow(const csv::Dialect& dialect, csv::Scan& scan);

struct Guess {
  std::vector<size_t> widths;  // None if the text shows no columns.
  size_t titleLines = 0;
  bool isFromRule = false;  // A line of dashes marks the columns, so they are certain.
  bool isClear = false;     // The text is unlikely to be one column of words.
};

// Finds the gaps that run down all of the lines.
Guess guessWidths(std::string_view head, bool isWhole, bool mayHaveTitles);

// Dashes under a header, as sqlcmd prints.
bool isRule(std::string_view line);

Task write(Table& table, const WriteOptions& options, Sink& sink, Workspace& workspace);

}  // namespace riffle::fixed
