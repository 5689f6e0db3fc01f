#include "formats/csv/header_guess.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>

#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "keys/date.hpp"
#include "keys/number.hpp"

namespace riffle::csv {
namespace {

constexpr size_t kRowsCompared = 50;

constexpr std::string_view kNumberPattern = "<number>";
constexpr std::string_view kDatePattern = "<date>";
constexpr std::string_view kWordsPattern = "<words>";

bool hasDigit(std::string_view cell) { return std::ranges::any_of(cell, isDigit); }

// Codes keep their shape, with each run of letters or digits as one: "AB-1207" is "a-9".
std::string patternOf(std::string_view cell) {
  if (cell.empty()) return {};
  if (!hasDigit(cell)) return std::string(kWordsPattern);
  if (NumberParser().parse(cell)) return std::string(kNumberPattern);
  if (parseDate(cell)) return std::string(kDatePattern);
  std::string pattern;
  for (char byte : cell) {
    if (isAsciiLetter(byte) || !isAscii(byte)) byte = 'a';
    if (isDigit(byte)) byte = '9';
    if (!pattern.ends_with(byte)) pattern += byte;
  }
  return pattern;
}

// The non-empty cells of one column in the rows after the first.
std::vector<std::string_view> cellsBelow(SampleRows rows, size_t column) {
  std::vector<std::string_view> cells;
  for (const SampleRow& row : rows.subspan(1, std::min(kRowsCompared, rows.size() - 1))) {
    if (column < row.cells.size() && !row.cells[column].empty())
      cells.emplace_back(row.cells[column]);
  }
  return cells;
}

// Words above a column of numbers, dates or codes are a name, even if a stray "n/a" is below.
bool namesItsColumn(SampleRows rows, size_t column) {
  const std::string& cell = rows.front().cells[column];
  if (cell.empty() || hasDigit(cell)) return false;
  const std::vector<std::string_view> below = cellsBelow(rows, column);
  return 2 * static_cast<size_t>(std::ranges::count_if(below, hasDigit)) > below.size();
}

bool fitsItsColumn(SampleRows rows, size_t column) {
  const std::string pattern = patternOf(rows.front().cells[column]);
  if (pattern.empty()) return true;
  const std::vector<std::string_view> below = cellsBelow(rows, column);
  if (below.empty())
    return pattern == kNumberPattern || pattern == kDatePattern ||
           (rows.size() == 1 && pattern == kWordsPattern);
  // Long codes, such as UUIDs, have a pattern each, and share only their length.
  constexpr size_t kLongCode = 12;
  const std::string& cell = rows.front().cells[column];
  return !namesItsColumn(rows, column) && std::ranges::any_of(below, [&](std::string_view other) {
    return patternOf(other) == pattern ||
           (cell.size() >= kLongCode && other.size() == cell.size() && hasDigit(cell));
  });
}

std::optional<int> yearIn(std::string_view cell) {
  if (cell.size() != 4 || !std::ranges::all_of(cell, isDigit)) return std::nullopt;
  const int year = std::stoi(std::string(cell));
  return year >= 1800 && year <= 2200 ? std::optional(year) : std::nullopt;
}

// "2019, 2020" above other numbers. Dates above numbers need no rule, as they do not fit.
bool hasRunOfYears(SampleRows rows) {
  constexpr int kLongestStep = 10;
  const std::vector<std::string>& cells = rows.front().cells;
  for (size_t i = 1; i < cells.size(); ++i) {
    const std::optional<int> before = yearIn(cells[i - 1]);
    const std::optional<int> year = yearIn(cells[i]);
    if (!before || !year || year == before || std::abs(*year - *before) > kLongestStep) continue;
    const std::vector<std::string_view> below = cellsBelow(rows, i);
    const auto isYear = [](std::string_view cell) { return yearIn(cell).has_value(); };
    if (below.empty() || !std::ranges::all_of(below, isYear)) return true;
  }
  return false;
}

template <typename Predicate>
bool anyColumn(SampleRows rows, Predicate predicate) {
  for (size_t column = 0; column < rows.front().cells.size(); ++column) {
    if (predicate(rows, column)) return true;
  }
  return false;
}

// ",0,1,2" is how pandas heads a table whose columns have no names.
bool numbersItsColumns(const SampleRow& row) {
  for (size_t i = 1; i < row.cells.size(); ++i) {
    if (row.cells[i] != std::to_string(i - 1)) return false;
  }
  return row.cells.front().empty();
}

}  // namespace

bool isValue(std::string_view cell) {
  const std::string pattern = patternOf(cell);
  return pattern == kNumberPattern || pattern == kDatePattern;
}

bool startsWithData(SampleRows rows) {
  return std::ranges::any_of(rows.front().cells, hasDigit) && !hasRunOfYears(rows) &&
         !numbersItsColumns(rows.front()) && !anyColumn(rows, std::not_fn(fitsItsColumn));
}

bool startsWithClearHeader(SampleRows rows) {
  const bool hasValue = std::ranges::any_of(rows.front().cells, isValue) && !hasRunOfYears(rows);
  return !hasValue && anyColumn(rows, namesItsColumn);
}

bool holdsHint(const SampleRow& row, const NameHints& hints) {
  return !hints.empty() && std::ranges::any_of(row.cells, [&](const std::string& cell) {
    return hints.contains(unicode::foldName(cell));
  });
}

size_t usualWidth(SampleRows rows) {
  std::map<size_t, size_t> rowsOfWidth;
  for (const SampleRow& row : rows) ++rowsOfWidth[row.cells.size()];
  size_t usual = 0;
  size_t most = 0;
  for (const auto [width, count] : rowsOfWidth) {
    if (count >= most) usual = width;
    most = std::max(most, count);
  }
  return usual;
}

FirstRow judgeFirstRow(SampleRows rows, const NameHints& hints) {
  if (rows.empty() || holdsHint(rows.front(), hints)) return FirstRow::Header;
  if (startsWithData(rows)) return FirstRow::Data;
  // "1,Ann,NULL" above "2,Bob,5" is a header by the rule, but a number seldom names numbers.
  const auto isValueAboveValues = [](SampleRows sample, size_t column) {
    return isValue(sample.front().cells[column]) && fitsItsColumn(sample, column);
  };
  const bool isDoubtful = anyColumn(rows, isValueAboveValues) && !hasRunOfYears(rows) &&
                          !numbersItsColumns(rows.front());
  return isDoubtful ? FirstRow::DoubtfulHeader : FirstRow::Header;
}

}  // namespace riffle::csv
