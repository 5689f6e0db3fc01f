#include "formats/csv/sniff.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

#include "base/budget.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "formats/csv/header_guess.hpp"
#include "formats/csv/title_guess.hpp"
#include "formats/fixed/fixed.hpp"
#include "formats/recognise.hpp"
#include "table/fields.hpp"

namespace riffle::csv {
namespace {

// Rarest in ordinary text first, which is how a tie is settled.
constexpr std::array<std::string_view, 4> kDelimiters{"\t", "|", ";", ","};

std::string_view afterLines(std::string_view text, uint64_t lines) {
  for (; lines > 0; --lines) {
    const size_t end = text.find_first_of("\r\n");
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + lineEndSize(text, end));
  }
  return text;
}

// Excel's "sep=;" first line. Saving it from a sheet may add quotes or trailing delimiters.
std::optional<std::string> declaredDelimiter(std::string_view head) {
  constexpr std::string_view kLabel = "sep=";
  std::string_view line = head.substr(0, head.find_first_of("\r\n"));
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() <= kLabel.size() ||
      !std::ranges::equal(line.substr(0, kLabel.size()), kLabel, {}, asciiLower)) {
    return std::nullopt;
  }
  line.remove_prefix(kLabel.size());
  const std::string delimiter(1, line.front());
  const bool isAlone = line.find_first_not_of(delimiter + "\"") == std::string_view::npos;
  return isAlone && isAscii(line.front()) && line.front() != '"' ? std::optional(delimiter)
                                                                 : std::nullopt;
}

NameHints hintsOf(const ReadOptions& options) {
  NameHints hints;
  for (const std::string& name : options.namesInUse) hints.insert(unicode::foldName(name));
  return hints;
}

bool mayHaveTitles(const ReadOptions& options) {
  return !options.skipLines && options.header.value_or(true);
}

class Sniffer {
 public:
  Sniffer(std::string_view head, bool isWhole, const ReadOptions& options)
      : isWhole_(isWhole),
        options_(options),
        declared_(declaredDelimiter(head)),
        hints_(hintsOf(options)) {
    sniffed_.framing = {
        .dialect = {.quote = options.quote.value_or('"'), .escape = options.escape.value_or(kNone)},
        .skipLines = std::max<uint64_t>(options.skipLines.value_or(0), declared_ ? 1 : 0),
        .skipFooter = options.skipFooter};
    text_ = afterLines(head, sniffed_.framing.skipLines);
  }

  Sniffed run() {
    findDialect();
    std::vector<SampleRow> sample = sampleWith(sniffed_.framing.dialect.delimiter);
    if (!sniffed_.framing.dialect.widths.empty()) dropRule(sample);
    const size_t titles = judgeRows(sample, options_, sniffed_);
    if (sample.empty()) return sniffed_;
    sniffed_.hasRule = sniffed_.hasHeader && ruleLine_ == sample[titles].line + 1;
    if (titles > 0) skipTitles(sample[titles].line - firstLine_);
    return sniffed_;
  }

 private:
  [[nodiscard]] size_t titlesIn(SampleRows sample) const {
    return mayHaveTitles(options_) ? countTitleRows(sample, hints_) : 0;
  }

  void skipTitles(uint64_t lines) {
    const std::string_view title =
        text_.substr(std::min(text_.find_first_not_of(" \r\n"), text_.size()));
    if (sniffed_.firstTitle.empty())
      sniffed_.firstTitle = title.substr(0, title.find_first_of("\r\n"));
    sniffed_.framing.skipLines += lines;
    text_ = afterLines(text_, lines);
  }

  [[nodiscard]] bool saysFixed() const {
    if (options_.format || options_.delimiter) return options_.format == Format::Fixed;
    return formatOfName(options_.file) == Format::Fixed;
  }

  void useGivenWidths() {
    Dialect& dialect = sniffed_.framing.dialect;
    dialect.widths = options_.widths;
    // SSIS writes "Fixed width" without line ends, and "Ragged right" with them.
    const size_t recordWidth = std::reduce(dialect.widths.begin(), dialect.widths.end());
    const std::string_view rows = text_.substr(0, text_.find_last_not_of("\r\n") + 1);
    if (dialect.widths.back() > 0 && rows.size() >= 2 * recordWidth &&
        std::ranges::none_of(rows, isLineEnd)) {
      dialect.recordWidth = recordWidth;
    }
  }

  void guessWidths() {
    const fixed::Guess guess = fixed::guessWidths(text_, isWhole_, mayHaveTitles(options_));
    const std::string_view firstLine = text_.substr(0, text_.find_first_of("\r\n"));
    const bool isFixed = guess.isClear && !hints_.contains(unicode::foldName(firstLine));
    if (!saysFixed() && !isFixed) return;
    Dialect& dialect = sniffed_.framing.dialect;
    dialect.widths = guess.widths.empty() ? std::vector<size_t>{0} : guess.widths;
    dialect.areWidthsGuessed = !guess.isFromRule;
    if (guess.titleLines > 0) skipTitles(guess.titleLines);
  }

  void findDialect() {
    std::string& delimiter = sniffed_.framing.dialect.delimiter;
    if (!options_.widths.empty()) {
      useGivenWidths();
    } else if (saysFixed()) {
      guessWidths();
    } else if (options_.delimiter || declared_) {
      delimiter = options_.delimiter.value_or(declared_.value_or(""));
    } else {
      delimiter = guessDelimiter();
      const bool saysCsv = options_.format || formatOfName(options_.file);
      if (delimiter.front() == kNone && !saysCsv) guessWidths();
    }
  }

  // Takes the dashes under a fixed-width header out of the sample.
  void dropRule(std::vector<SampleRow>& sample) {
    constexpr size_t kMostRowsAbove = 10;
    for (size_t at = 1; at < std::min(sample.size(), kMostRowsAbove); ++at) {
      const std::string_view line = afterLines(text_, sample[at].line - firstLine_);
      if (!fixed::isRule(line.substr(0, line.find_first_of("\r\n")))) continue;
      ruleLine_ = sample[at].line;
      sample.erase(sample.begin() + static_cast<ptrdiff_t>(at));
      return;
    }
  }

  std::vector<SampleRow> sampleWith(std::string_view delimiter) {
    Dialect dialect = sniffed_.framing.dialect;
    dialect.delimiter = delimiter;
    Scan scan;
    scan.start(text_, isWhole_);
    scanRows(dialect, kSampleRows, scan);

    std::vector<SampleRow> rows;
    firstLine_ = sniffed_.framing.skipLines + 1;
    uint64_t line = firstLine_;
    bool followsBlank = false;
    for (const ScannedRow& scanned : scan.rows) {
      const std::string_view text = scan.text(scanned);
      const bool isBlank = isBlankRow(text);
      if (!isBlank) {
        SampleRow row{
            .line = line, .followsBlank = followsBlank, .isFlawed = scanned.flaw != Flaw::None};
        // A row over the limit is refused later. Here it only must not cost much.
        row.cells = scanned.fields <= kMostColumns ? valuesOf(text, scanned.fields)
                                                   : std::vector<std::string>(kMostColumns, "x");
        row.isProse = row.cells.size() > 1 && row.cells[1].starts_with(' ');
        for (std::string& cell : row.cells) cell = std::string(unicode::trim(cell));
        rows.push_back(std::move(row));
      }
      followsBlank = isBlank;
      line += scanned.lines;
    }
    return rows;
  }

  struct Score {
    size_t points = 0;
    size_t width = 0;
    bool hasBareComma = false;  // In a cell of the first row that is not a number such as 2,5.
  };

  // A delimiter earns a point for each row that it splits, and another if that row has the usual
  // width. One that splits the header into the recipe's names wins outright.
  Score score(std::string_view delimiter) {
    if (!text_.contains(delimiter)) return {};
    const std::vector<SampleRow> rows = sampleWith(delimiter);
    if (rows.empty() || isOneColumn(rows)) return {};

    const SampleRow& first = rows[titlesIn(rows)];
    Score score{.points = holdsHint(first, hints_) ? 2 * kSampleRows + 1 : 1,
                .width = usualWidth(rows)};
    for (const SampleRow& row : rows) {
      if (row.cells.size() > 1 && !row.isFlawed)
        score.points += row.cells.size() == score.width ? 2 : 1;
    }
    score.hasBareComma = std::ranges::any_of(first.cells, [](const std::string& cell) {
      return cell.contains(',') && !cell.contains(", ") && !isValue(cell);
    });
    return score;
  }

  // "kg" right above "2,5", or "name" above "Smith, John", heads one column and is no title.
  [[nodiscard]] bool isOneColumn(SampleRows rows) const {
    const size_t titles = titlesIn(rows);
    const SampleRows table = rows.subspan(titles);
    if (table.front().cells.size() == 1)
      return options_.header.value_or(true) || usualWidth(rows) == 1;
    if (titles == 0 || table.front().followsBlank || holdsHint(table.front(), hints_)) return false;
    const bool isProse = table.front().isProse && !startsWithClearHeader(table);
    return table.front().cells.size() == 2 && (isProse || startsWithData(table));
  }

  std::string guessDelimiter() {
    std::string delimiter(1, kNone);
    Score best;
    for (const std::string_view candidate : kDelimiters) {
      const Score other = score(candidate);
      // "1,Ann,a|b" has three columns, though the bar splits every row as evenly.
      const bool winsTie = candidate == "," && best.hasBareComma && other.width > best.width;
      if (other.points > best.points || (other.points == best.points && winsTie)) {
        best = other;
        delimiter = candidate;
      }
    }
    return delimiter;
  }

  std::string_view text_;
  bool isWhole_;
  const ReadOptions& options_;
  std::optional<std::string> declared_;
  NameHints hints_;
  Sniffed sniffed_;
  uint64_t firstLine_ = 1;
  uint64_t ruleLine_ = 0;
};

}  // namespace

size_t judgeRows(SampleRows sample, const ReadOptions& options, Sniffed& sniffed) {
  const NameHints hints = hintsOf(options);
  const size_t titles = mayHaveTitles(options) ? countTitleRows(sample, hints) : 0;
  const SampleRows table = sample.subspan(titles);
  const FirstRow firstRow = judgeFirstRow(table, hints);
  sniffed.hasHeader = options.header.value_or(firstRow != FirstRow::Data);
  sniffed.isHeaderDoubtful = !options.header && firstRow == FirstRow::DoubtfulHeader;
  sniffed.usualWidth = usualWidth(table);
  for (const SampleRow& row : table) {
    size_t filled = row.cells.size();
    while (filled > 0 && row.cells[filled - 1].empty()) --filled;
    sniffed.filledWidth = std::max(sniffed.filledWidth, filled);
  }
  return titles;
}

Sniffed sniff(std::string_view head, bool isWhole, const ReadOptions& options) {
  return Sniffer(head, isWhole, options).run();
}

size_t filledWidthOf(std::string_view row, size_t fields) {
  const size_t last = row.find_last_not_of(',');
  return last == std::string_view::npos ? 0 : fields - (row.size() - 1 - last);
}

}  // namespace riffle::csv
