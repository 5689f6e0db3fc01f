#include "formats/csv/read_log.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "base/utf8.hpp"

namespace riffle::csv {
namespace {

Fix quotesAsText(const ReadOptions& options) {
  return options.fix("Read quotes as text", "quote", std::string());
}

Fix readAsWestern(const ReadOptions& options) {
  return options.fix("Read as Windows-1252", "encoding", std::string(kWindowsWestern));
}

bool looksLikeFooter(std::string_view row) {
  row.remove_prefix(std::min(row.find_first_not_of(",\" "), row.size()));
  const std::string start = unicode::foldName(row.substr(0, row.find(',')));
  for (const std::string_view word :
       {"total", "totals", "grand total", "sum", "end of report", "completion time"}) {
    const bool hasWord = start.starts_with(word);
    if (hasWord && (start.size() == word.size() || start[word.size()] == ':')) return true;
  }
  const bool countsRows = start.contains(" row") || start.contains(" record");
  return countsRows && std::ranges::any_of(start, isDigit) &&
         (start.starts_with('(') || start.starts_with("total") || isDigit(start.front()));
}

// "Total" above full rows is only a row. Above remarks, such as a time stamp, it starts a footer.
const RowStart* findFooter(const ReadLog& log, bool isFixed) {
  const RowStart* footer = nullptr;
  for (const RowStart& row : std::views::reverse(log.lastRows)) {
    // Fixed widths cut a footer into pieces.
    std::string joined = row.text;
    std::erase(joined, ',');
    if (looksLikeFooter(row.text) || (isFixed && looksLikeFooter(joined))) {
      footer = &row;
    } else if (!row.text.ends_with(',')) {
      break;
    }
  }
  return footer;
}

// A bad row often shows that the whole file is written in a way that is not detected.
void suggestDialect(const ReadOptions& options, std::string_view raw, Diagnostic& error) {
  const auto suggest = [&](std::string_view sign, const std::string& field, std::string value,
                           std::string_view habit) {
    if (!raw.contains(sign)) return;
    error.remedy = fmt::format(R"(The file seems to {}. If so, set "{}" to "{}".)", habit, field,
                               value == "\\" ? "\\\\" : value);
    error.fixes.insert(error.fixes.begin(),
                       options.fix("Read it that way", field, std::move(value)));
  };
  if (!options.escape) suggest("\\\"", "escape", "\\", R"(write a quote as \")");
  if (error.code != "surplus-field" || error.fixes.size() > 1) return;
  if (!options.delimiter && raw.contains(", \"")) {
    suggest(", \"", "delimiter", ", ", "put a space after each comma");
  } else if (!options.quote) {
    suggest(",'", "quote", "'", "put values in single quotes");
  }
}

void addGuesses(const ReadOptions& options, const Sniffed& sniffed, const Encoding& encoding,
                std::vector<Diagnostic>& notices) {
  if (encoding.isDetected && !encoding.name.starts_with("utf-")) {
    notices.push_back({.code = "encoding-guessed",
                       .cause = fmt::format("The file is not UTF-8. It was read as {}, giving {}.",
                                            encoding.name, inQuotes(encoding.example)),
                       .remedy = "If that looks wrong, set \"encoding\"."});
    if (encoding.name != kWindowsWestern) notices.back().fixes = {readAsWestern(options)};
  }
  if (const size_t count = sniffed.framing.dialect.widths.size();
      count > 0 && !options.format && options.widths.empty()) {
    notices.push_back(
        {.code = "fixed-width-guessed",
         .cause = fmt::format("The text lines up in {}, and was read as fixed width.",
                              counted(count, "column")),
         .remedy =
             R"(If it is one column, set "format" to "csv". To move the edges, set "widths".)",
         .fixes = {options.fix("Read as one column", "format", std::string("csv"))}});
  }
  if (!sniffed.firstTitle.empty()) {
    notices.push_back({.code = "title-skipped",
                       .cause = fmt::format("Skipped {} above the table, starting with {}.",
                                            counted(sniffed.framing.skipLines, "line"),
                                            inQuotes(sniffed.firstTitle)),
                       .remedy = "If they belong to the table, set \"skipLines\" to 0.",
                       .fixes = {options.fix("Keep those lines", "skipLines", 0)}});
  }
  if (sniffed.isHeaderDoubtful) {
    notices.push_back(
        {.code = "doubtful-header",
         .cause = "The first row was read as the header, though part of it looks like data.",
         .remedy = "If it is data, set \"header\" to false.",
         .fixes = {options.fix("Read it as data", "header", false)}});
  }
  if (!sniffed.hasHeader && !options.header) {
    notices.push_back({.code = "no-header",
                       .cause =
                           "The first row looks like data, not a header, so the columns are named "
                           "column1, column2 and so on.",
                       .remedy = "If it is a header, set \"header\" to true.",
                       .fixes = {options.fix("Use it as the header", "header", true)}});
  }
}

void addFindings(const ReadOptions& options, const ReadLog& log, bool isFixed,
                 std::vector<Diagnostic>& notices) {
  if (log.blankRows.count > log.emptyLinesAtEnd) {
    notices.push_back({.code = "blank-rows",
                       .cause = fmt::format("Skipped {}, the first on this line.",
                                            counted(log.blankRows.count, "blank row")),
                       .remedy = "Nothing needs doing, as they hold no value.",
                       .line = log.blankRows.firstLine});
  }
  if (log.shortRows.count > 0) {
    notices.push_back({.code = "short-rows",
                       .cause = fmt::format("Padded {} with empty cells, the first on this line.",
                                            counted(log.shortRows.count, "short row")),
                       .remedy = "Check that no value there is in the wrong column.",
                       .line = log.shortRows.firstLine});
  }
  if (log.suspectQuotes.count > 0) {
    notices.push_back(
        {.code = "suspect-quotes",
         .cause = fmt::format("A quoted field runs over lines that each look like a whole row, so "
                              "two stray quotes may have swallowed them ({} like this).",
                              counted(log.suspectQuotes.count, "place")),
         .remedy = R"(If quotes are ordinary text in this file, set "quote" to "".)",
         .line = log.suspectQuotes.firstLine,
         .fixes = {quotesAsText(options)}});
  }
  if (log.setAside.count > 0) {
    notices.push_back({.code = "rows-set-aside",
                       .cause = fmt::format("Set aside {}, the first on this line.",
                                            counted(log.setAside.count, "bad row")),
                       .remedy = "Save them, correct them and merge them back. `riffle run` saves "
                                 "them with --bad-rows.",
                       .line = log.setAside.firstLine});
  }
  if (const RowStart* footer = findFooter(log, isFixed);
      footer != nullptr && options.skipFooter == 0) {
    const uint64_t lines = log.lastLine + 1 - footer->line;
    notices.push_back(
        {.code = "footer-kept",
         .cause =
             fmt::format("The row {} looks like a footer. It was kept.", inQuotes(footer->text)),
         .remedy = fmt::format("To leave it out, set \"skipFooter\" to {}.", lines),
         .line = footer->line,
         .fixes = {options.fix("Skip the footer", "skipFooter", static_cast<int>(lines))}});
  }
}

}  // namespace

void ReadLog::noteLastRows(std::span<const Row> batch) {
  constexpr size_t kFooterRows = 3;
  constexpr size_t kFooterBytes = 100;
  for (const Row& row : batch.last(std::min(batch.size(), kFooterRows))) {
    lastRows.push_back({.text = std::string(row.text.substr(0, kFooterBytes)), .line = row.line});
    if (lastRows.size() > kFooterRows) lastRows.erase(lastRows.begin());
  }
}

std::vector<Diagnostic> noticesFor(const ReadOptions& options, const Sniffed& sniffed,
                                   const Encoding& encoding, const ReadLog& log) {
  std::vector<Diagnostic> notices;
  addGuesses(options, sniffed, encoding, notices);
  addFindings(options, log, !sniffed.framing.dialect.widths.empty(), notices);
  for (Diagnostic& notice : notices) notice.place = options.file;
  return notices;
}

Diagnostic badRow(const ReadOptions& options, const ScannedRow& row, std::string_view raw,
                  uint64_t line, size_t columns) {
  Diagnostic error{.place = options.file, .line = line + row.flawLine};
  const Fix setAside = options.fix("Set those rows aside", "badRows", std::string("set-aside"));
  if (row.flaw == Flaw::CutValue || !options.widths.empty()) {
    error.code = "value-outside-column";
    error.cause = fmt::format("A value in {} does not fit the columns' widths.", inQuotes(raw));
    error.remedy = R"(Set "widths" so that it does, with a last width of 0 to read to the end of )"
                   R"(the line, or set "badRows" to "set-aside".)";
    error.fixes = {setAside};
    return error;
  }
  if (row.flaw == Flaw::UnclosedQuote) {
    error.code = "unclosed-quote";
    error.cause = "A quote opens on this line and never closes.";
    error.remedy = R"(Close it or, if quotes are ordinary text in this file, set "quote" to "".)";
    error.fixes = {quotesAsText(options)};
  } else if (row.flaw == Flaw::TextAfterQuote) {
    error.code = "text-after-quote";
    error.cause = fmt::format("Text follows a closing quote in {}.", inQuotes(raw));
    error.remedy = R"(Double the quotes inside the field, set "quote" to "" if they are ordinary )"
                   R"(text, or set "badRows" to "set-aside".)";
    error.fixes = {setAside, quotesAsText(options)};
  } else {
    error.code = "surplus-field";
    error.cause = fmt::format("The row {} has {}, but the table has {}.", inQuotes(raw),
                              counted(row.fields, "field"), counted(columns, "column"));
    error.remedy =
        R"(Put quotes around a value that holds the delimiter, or set "badRows" to "set-aside".)";
    error.fixes = {setAside};
  }
  suggestDialect(options, raw, error);
  return error;
}

Diagnostic allLinesSkipped(const ReadOptions& options) {
  return {.code = "all-lines-skipped",
          .cause = "No line is left after those that are skipped.",
          .remedy = R"(Lower "skipLines" or "skipFooter".)",
          .place = options.file};
}

Diagnostic notText(const ReadOptions& options, const Encoding& encoding, uint64_t line) {
  Diagnostic error{
      .code = "bad-encoding",
      .cause = fmt::format("This line is not {} text{}.", encoding.name,
                           encoding.isDetected ? ", which is what the file seemed to be" : ""),
      .remedy = "Set \"encoding\" to the file's encoding, or save all of the file as UTF-8.",
      .place = options.file,
      .line = line};
  if (options.encoding != kWindowsWestern) error.fixes = {readAsWestern(options)};
  return error;
}

Diagnostic rowTooLong(const ReadOptions& options, const ScannedRow& row, uint64_t line,
                      size_t limit) {
  if (row.flaw == Flaw::UnclosedQuote) {
    Diagnostic error = badRow(options, row, {}, line, 0);
    error.cause = fmt::format(
        "A quote opens on this line and does not close within {}, the limit "
        "for one row.",
        byteSize(limit));
    return error;
  }
  return {.code = "row-too-long",
          .cause = fmt::format("The row is longer than the limit of {}.", byteSize(limit)),
          .remedy =
              "Check the file's line ends. The limit is 64 MiB, or a quarter of the memory "
              "budget if that is less.",
          .place = options.file,
          .line = line};
}

}  // namespace riffle::csv
