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

constexpr size_t kMostTitleRows = 30;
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

bool startsWithData(SampleRows rows) {
  return std::ranges::any_of(rows.front().cells, hasDigit) && !hasRunOfYears(rows) &&
         !anyColumn(rows, std::not_fn(fitsItsColumn));
}

// Stronger than "not data": no cell is a value, and one plainly names its column.
bool startsWithClearHeader(SampleRows rows) {
  const auto isValue = [](const std::string& cell) {
    const std::string pattern = patternOf(cell);
    return pattern == kNumberPattern || pattern == kDatePattern;
  };
  return std::ranges::none_of(rows.front().cells, isValue) && anyColumn(rows, namesItsColumn);
}

size_t filledCells(const SampleRow& row) {
  return row.cells.size() - static_cast<size_t>(std::ranges::count(row.cells, std::string()));
}

size_t titleRowsByShape(SampleRows rows) {
  const size_t width = usualWidth(rows);
  const size_t most = std::min(kMostTitleRows, rows.size() - 1);
  size_t fullest = 0;
  for (const SampleRow& row : rows) fullest = std::max(fullest, filledCells(row));
  fullest = std::min(fullest, width);

  // A title leaves most of its row empty. ",total" is a header whose first name is blank.
  const auto isSparse = [&](const SampleRow& row) {
    const size_t filled = filledCells(row);
    const bool endsFilled = row.cells.size() >= width && !row.cells.back().empty();
    return 2 * filled <= fullest && !endsFilled;
  };
  size_t titles = 0;
  while (titles < most && isSparse(rows[titles])) ++titles;

  // A fuller title, such as "Stock list, March", shows by the gap and the header below it.
  for (size_t at = titles + 1; at <= most; ++at) {
    const SampleRow& above = rows[at - 1];
    const bool isSetOff = rows[at].followsBlank || above.cells.size() < rows[at].cells.size();
    const bool isFull = filledCells(rows[at]) >= fullest;
    if (isSetOff && isFull && startsWithClearHeader(rows.subspan(at))) return at;
    if (above.cells.size() >= width && startsWithData(rows.subspan(at - 1))) break;
  }
  if (titles == 0 || rows[titles].followsBlank) return titles;
  // With data right below it, the last sparse row is a header with blank or missing names.
  const bool isHeaderLike = rows[titles - 1].cells.size() > 1;
  return isHeaderLike && startsWithData(rows.subspan(titles)) ? titles - 1 : titles;
}

}  // namespace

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

size_t countTitleRows(SampleRows rows, const NameHints& hints) {
  if (rows.empty()) return 0;
  const size_t byShape = titleRowsByShape(rows);
  if (holdsHint(rows[byShape], hints)) return byShape;
  // The shape misled if a nearby row has the recipe's names: anywhere above, or below a gap.
  for (size_t at = 0; at < std::min(kMostTitleRows, rows.size()); ++at) {
    const bool isCandidate = at < byShape ? !rows[at + 1].followsBlank : rows[at].followsBlank;
    if (isCandidate && holdsHint(rows[at], hints)) return at;
  }
  return byShape;
}

bool startsWithHeader(SampleRows rows, const NameHints& hints) {
  return rows.empty() || holdsHint(rows.front(), hints) || !startsWithData(rows);
}

}  // namespace riffle::csv
