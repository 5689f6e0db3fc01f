#include "formats/csv/title_guess.hpp"

#include <algorithm>

#include "base/utf8.hpp"

namespace riffle::csv {
namespace {

constexpr size_t kMostTitleRows = 30;

size_t filledCells(const SampleRow& row) {
  return row.cells.size() - static_cast<size_t>(std::ranges::count(row.cells, std::string()));
}

class TitleFinder {
 public:
  TitleFinder(SampleRows rows, const NameHints& hints)
      : rows_(rows),
        hints_(hints),
        last_(std::min(kMostTitleRows, rows.size() - 1)),
        width_(usualWidth(rows)) {
    for (const SampleRow& row : rows)
      fullest_ = std::max(fullest_, std::min(filledCells(row), width_));
  }

  // The recipe's names mark the header better than any shape does.
  [[nodiscard]] size_t count() const {
    constexpr size_t kMostUnlikelyTitles = 3;
    const size_t byShape = countByShape();
    if (holdsHint(rows_[byShape], hints_)) return byShape;
    for (size_t at = 0; at <= std::min(last_, byShape + kMostUnlikelyTitles); ++at) {
      const bool isLabel =
          at < byShape && rows_[at + 1].followsBlank;  // "Region,North" in a title.
      if (!isLabel && holdsHint(rows_[at], hints_) && !startsWithData(rows_.subspan(at))) return at;
    }
    return byShape;
  }

 private:
  // It leaves most of its row empty. But ",total" is a header whose first name is blank.
  [[nodiscard]] bool isSparse(const SampleRow& row) const {
    const bool endsFilled = row.cells.size() >= width_ && !row.cells.back().empty();
    return 2 * filledCells(row) <= fullest_ && !endsFilled;
  }

  // "Stock list, March", "Report:,Stock" or "Printed,2024-03-01".
  [[nodiscard]] bool mayBeTitle(const SampleRow& row) const {
    const bool isLabelled = filledCells(row) == 2 &&
                            !std::ranges::any_of(row.cells.front(), isDigit) &&
                            (row.cells.front().ends_with(':') || isValue(row.cells[1]));
    return isSparse(row) || row.cells.size() < width_ || isLabelled ||
           (row.isProse && !rows_.back().isProse);
  }

  [[nodiscard]] size_t countByShape() const {
    // Above a plain header, anything that may be a title is one.
    size_t header = 0;
    while (header < last_ && mayBeTitle(rows_[header])) ++header;
    const bool isPlain =
        filledCells(rows_[header]) >= fullest_ && startsWithClearHeader(rows_.subspan(header));
    if (isPlain && (header < 2 || !holdsTable(header))) return header;
    // In a table of nothing but words no header is plain, but a sentence and a gap are enough.
    const auto isSentence = [this](const SampleRow& row) { return isSparse(row) || row.isProse; };
    if (rows_[header].followsBlank && std::ranges::all_of(rows_.first(header), isSentence))
      return header;

    // Otherwise only sparse rows are: up to a gap, or those of a single cell.
    size_t sparse = 0;
    while (sparse < last_ && isSparse(rows_[sparse])) ++sparse;
    if (rows_[sparse].followsBlank) return sparse;
    const bool isAboveData = startsWithData(rows_.subspan(sparse));
    size_t titles = 0;
    while (titles < sparse && filledCells(rows_[titles]) == 1) ++titles;
    // Right above data, "id,," is a header with blank names, and several lines are short rows.
    if (isAboveData && titles > 0 && (titles > 1 || rows_[0].cells.size() > 1)) return titles - 1;
    return titles == sparse ? titles : 0;
  }

  // Whether the rows above `header` are a header and its data, and no titles.
  [[nodiscard]] bool holdsTable(size_t header) const {
    return rows_[0].cells.size() > 1 && !isSparse(rows_[0]) && !rows_[header].followsBlank;
  }

  SampleRows rows_;
  const NameHints& hints_;
  size_t last_;
  size_t width_;
  size_t fullest_ = 0;
};

}  // namespace

size_t countTitleRows(SampleRows rows, const NameHints& hints) {
  return rows.empty() ? 0 : TitleFinder(rows, hints).count();
}

}  // namespace riffle::csv
