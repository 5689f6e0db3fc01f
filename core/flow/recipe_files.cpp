#include "flow/recipe_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/budget.hpp"
#include "base/diagnostic.hpp"
#include "base/unicode.hpp"
#include "formats/csv/scan.hpp"
#include "formats/csv/text_reader.hpp"
#include "formats/recognise.hpp"

namespace riffle {
namespace {

using Names = std::initializer_list<std::string_view>;

std::optional<Format> readFormat(const std::optional<JsonReader>& json) {
  return json ? std::optional(static_cast<Format>(json->choice(kFormatNames))) : std::nullopt;
}

std::vector<size_t> readWidths(const JsonReader& json) {
  constexpr uint64_t kWidest = 1'000'000;
  const std::vector<JsonReader> items = json.items();
  if (items.empty() || items.size() > kMostColumns)
    json.fail("must have from 1 to 16,384 widths.", "Give one for each column.");
  std::vector<size_t> widths;
  for (const JsonReader& item : items) {
    if (item.count() > kWidest || (item.count() == 0 && &item != &items.back())) {
      item.fail(fmt::format("is {}.", item.count()),
                "A width is from 1 to 1,000,000. The last may be 0, for the rest of the line.");
    }
    widths.push_back(static_cast<size_t>(item.count()));
  }
  return widths;
}

std::vector<std::string> readColumnNames(const JsonReader& json) {
  std::vector<std::string> names;
  for (const JsonReader& item : json.items()) names.push_back(item.text());
  if (names.size() > kMostColumns) json.fail("has over 16,384 names.", "Give one for each column.");
  return names;
}

std::string readLineEnd(const JsonReader& json, Format format) {
  if (format == Format::Fixed && json.text().empty()) return {};
  static constexpr std::array<std::string_view, 6> kLineEnds{"lf", "crlf", "cr",
                                                             "\n", "\r\n", "\r"};
  return std::string(kLineEnds[3 + json.choice(kLineEnds) % 3]);
}

// Writing CSV under such a name would mislead whoever opens the file.
void refuseUnwrittenEnding(const std::string& file) {
  for (const std::string_view ending : {".xls", ".xlsb", ".xlsm", ".ods", ".gz", ".zip"}) {
    if (!unicode::foldName(file).ends_with(ending)) continue;
    throw Error(
        {.code = "other-format",
         .cause = fmt::format("Riffle does not write {} files.", ending),
         .remedy =
             "End the name in .csv, .tsv, .txt, .xlsx, .sqlite, .sql, .json, .jsonl or .parquet.",
         .place = file});
  }
}

std::string readDelimiter(const JsonReader& json) {
  std::string delimiter = json.nonEmptyText();
  if (delimiter.find_first_of("\"\r\n") != std::string::npos) {
    json.fail("holds a quote or a line end.", "Choose another delimiter.");
  }
  return delimiter;
}

char readCharacter(const JsonReader& json) {
  const std::string text = json.text();
  if (text.empty()) return csv::kNone;
  if (text.size() > 1 || csv::isLineEnd(text.front())) {
    json.fail(fmt::format("is {}.", inQuotes(text)), R"(It must be one ASCII character, or "".)");
  }
  return text.front();
}

// Returns whether the name asks for a byte order mark.
bool readEncoding(const JsonReader& json, std::string& name) {
  name = unicode::foldName(json.nonEmptyText());
  if (name == "utf-16" || name == "utf16") name = "utf-16le";
  const bool isMarked = name == "utf-8-bom" || name == "utf-8-sig";
  if (isMarked || name == "utf8") name = csv::kUtf8;
  return isMarked || name.starts_with("utf-16");
}

}  // namespace

Input readInput(const JsonReader& json, std::string path) {
  json.allowOnly(Names{"name", "file", "format", "encoding", "delimiter", "quote", "escape",
                       "header", "skipLines", "skipFooter", "widths", "table", "query", "sorted",
                       "badRows", "columnNames", "exportOf"});
  Input input{.name = json.at("name").nonEmptyText(),
              .options = {.file = json.at("file").nonEmptyText(), .path = std::move(path)},
              .isSorted = json.flagOr("sorted", false),
              .json = json.json()};
  ReadOptions& options = input.options;
  options.format = readFormat(json.find("format"));
  if (options.format == Format::Tsv) options.delimiter = "\t";
  if (const auto field = json.find("widths");
      field && options.format.value_or(Format::Fixed) == Format::Fixed)
    options.widths = readWidths(*field);
  if (const auto field = json.find("table")) options.table = field->nonEmptyText();
  if (const auto field = json.find("query")) options.query = field->nonEmptyText();
  if (options.table && options.query) json.fail(R"(has both "table" and "query".)", "Keep one.");
  if (const auto field = json.find("encoding")) readEncoding(*field, options.encoding.emplace());
  if (const auto field = json.find("delimiter"))
    options.delimiter = field->text().empty() ? std::string(1, csv::kNone) : readDelimiter(*field);
  if (const auto field = json.find("columnNames")) options.columnNames = readColumnNames(*field);
  if (const auto field = json.find("exportOf")) options.exportOf = field->nonEmptyText();
  if (const auto field = json.find("quote")) options.quote = readCharacter(*field);
  if (const auto field = json.find("escape")) options.escape = readCharacter(*field);
  if (const auto field = json.find("header")) options.header = field->flag();
  if (const auto field = json.find("skipLines")) options.skipLines = field->count();
  if (const auto field = json.find("skipFooter")) options.skipFooter = field->count();
  if (const auto field = json.find("badRows")) {
    options.setsBadRowsAside = field->choice(Names{"stop", "set-aside"}) == 1;
  }

  // A quote that escapes itself is the usual doubling.
  if (options.escape == options.quote.value_or('"')) options.escape = csv::kNone;
  for (const std::optional<char> special : {options.quote, options.escape}) {
    if (special && special != csv::kNone && options.delimiter.value_or("").contains(*special)) {
      json.fail("has a delimiter that holds its quote or escape.", "Make them differ.");
    }
  }
  return input;
}

Output readOutput(const JsonReader& recipe, const std::string& saveAs) {
  Output output{.file = saveAs};
  WriteOptions& options = output.options;
  const std::optional<JsonReader> json = recipe.find("output");
  if (json) {
    json->allowOnly(Names{"format", "file", "delimiter", "header", "lineEnd", "encoding",
                          "guardFormulas", "widths", "table", "matchSheets", "quoting"});
  }
  const auto find = [&](std::string_view field) { return json ? json->find(field) : std::nullopt; };

  if (const auto field = find("file"); field && saveAs.empty()) output.file = field->nonEmptyText();
  std::optional<Format> format = readFormat(find("format"));
  if (!format) refuseUnwrittenEnding(output.file);
  if (!format) format = formatOfName(output.file);
  options.format = format.value_or(find("widths") ? Format::Fixed : Format::Csv);
  if (options.format == Format::Tsv) options.delimiter = "\t";
  if (output.file.empty()) {
    const std::string_view name = kFormatNames[static_cast<size_t>(options.format)];
    output.file = fmt::format("result.{}", options.format == Format::Fixed ? "txt" : name);
  }

  if (const auto field = find("widths")) options.widths = readWidths(*field);
  if (const auto field = find("table")) options.table = field->nonEmptyText();
  if (const auto field = find("matchSheets"))
    options.hasMatchSheets = field->flag() && options.format == Format::Xlsx;
  if (const auto field = find("delimiter")) options.delimiter = readDelimiter(*field);
  if (const auto field = find("header")) options.header = field->flag();
  if (const auto field = find("guardFormulas")) options.guardFormulas = field->flag();
  if (const auto field = find("encoding")) {
    options.hasByteOrderMark = readEncoding(*field, options.encoding);
  }
  if (const auto field = find("lineEnd")) options.lineEnd = readLineEnd(*field, options.format);
  if (const auto field = find("quoting"))
    options.quoting = static_cast<Quoting>(field->choice(Names{"usual", "all", "least"}));
  return output;
}

}  // namespace riffle
