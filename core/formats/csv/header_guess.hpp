#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

// Tells the header from data in a file's first rows.
namespace riffle::csv {

// A row that is not blank.
struct SampleRow {
  std::vector<std::string> cells;  // Trimmed.
  uint64_t line = 0;
  bool followsBlank = false;
  bool isFlawed = false;
  bool isProse = false;  // A space follows its first delimiter, as in a sentence.
};

using SampleRows = std::span<const SampleRow>;

// Column names that the recipe uses, folded.
using NameHints = std::unordered_set<std::string>;

bool holdsHint(const SampleRow& row, const NameHints& hints);

// The most common number of cells. A tie goes to the larger.
size_t usualWidth(SampleRows rows);

// A number or a date.
bool isValue(std::string_view cell);

// Every cell of the first row fits the pattern of its column, and one has a digit.
bool startsWithData(SampleRows rows);

// Stronger than "not data": no cell is a value, and one plainly names its column.
bool startsWithClearHeader(SampleRows rows);

enum class FirstRow : uint8_t { Header, DoubtfulHeader, Data };

FirstRow judgeFirstRow(SampleRows rows, const NameHints& hints);

}  // namespace riffle::csv
