#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

// Tells titles, the header and data apart in a file's first rows.
namespace riffle::csv {

// A row that is not blank.
struct SampleRow {
  std::vector<std::string> cells;  // Trimmed.
  uint64_t line = 0;
  bool followsBlank = false;
  bool isFlawed = false;
};

using SampleRows = std::span<const SampleRow>;

// Column names that the recipe uses, folded.
using NameHints = std::unordered_set<std::string>;

bool holdsHint(const SampleRow& row, const NameHints& hints);

// The most common number of cells. A tie goes to the larger.
size_t usualWidth(SampleRows rows);

// How many leading rows are titles above the table.
size_t countTitleRows(SampleRows rows, const NameHints& hints);

// Whether the first row is a header rather than data.
bool startsWithHeader(SampleRows rows, const NameHints& hints);

}  // namespace riffle::csv
