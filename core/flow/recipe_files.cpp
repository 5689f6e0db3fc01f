#include "flow/recipe_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/diagnostic.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "formats/csv/scan.hpp"
#include "formats/csv/text_reader.hpp"

namespace riffle {
namespace {

using Names = std::initializer_list<std::string_view>;

constexpr std::array<std::string_view, 2> kFormats{"csv", "tsv"};

bool isTabSeparated(const JsonReader& format) { return kFormats[format.choice(kFormats)] == "tsv"; }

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
                       "header", "skipLines", "skipFooter", "sorted", "badRows"});
  Input input{.name = json.at("name").nonEmptyText(),
              .options = {.file = json.at("file").nonEmptyText(), .path = std::move(path)},
              .isSorted = json.flagOr("sorted", false)};
  csv::ReadOptions& options = input.options;
  if (const auto format = json.find("format"); format && isTabSeparated(*format)) {
    options.delimiter = "\t";
  }
  if (const auto field = json.find("encoding")) readEncoding(*field, options.encoding.emplace());
  if (const auto field = json.find("delimiter")) options.delimiter = readDelimiter(*field);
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
    if (special && options.delimiter.value_or("").contains(*special)) {
      json.fail("has a delimiter that holds its quote or escape.", "Make them differ.");
    }
  }
  return input;
}

Output readOutput(const JsonReader& recipe, const std::string& saveAs) {
  Output output{.file = saveAs};
  csv::WriteOptions& options = output.options;
  const std::optional<JsonReader> json = recipe.find("output");
  if (json) {
    json->allowOnly(
        Names{"format", "file", "delimiter", "header", "lineEnd", "encoding", "guardFormulas"});
  }
  const auto find = [&](std::string_view field) { return json ? json->find(field) : std::nullopt; };

  if (const auto field = find("file"); field && saveAs.empty()) output.file = field->nonEmptyText();
  const std::string name = unicode::foldName(output.file);
  const auto format = find("format");
  for (const std::string_view ending :
       {".xlsx", ".xls", ".sqlite", ".db", ".sql", ".json", ".jsonl", ".parquet", ".gz", ".zip"}) {
    if (format || !name.ends_with(ending)) continue;
    throw Error({.code = "other-format",
                 .cause = fmt::format("Riffle writes only delimited text, not {} files.", ending),
                 .remedy = "Choose a name that ends in .csv, .tsv or .txt.",
                 .place = output.file});
  }
  const bool hasTabs = format ? isTabSeparated(*format) : name.ends_with(".tsv");
  if (hasTabs) options.delimiter = "\t";
  if (output.file.empty()) output.file = hasTabs ? "result.tsv" : "result.csv";

  if (const auto field = find("delimiter")) options.delimiter = readDelimiter(*field);
  if (const auto field = find("header")) options.header = field->flag();
  if (const auto field = find("guardFormulas")) options.guardFormulas = field->flag();
  if (const auto field = find("encoding")) {
    options.hasByteOrderMark = readEncoding(*field, options.encoding);
  }
  if (const auto field = find("lineEnd")) {
    static constexpr std::array<std::string_view, 6> kLineEnds{"lf", "crlf", "cr",
                                                               "\n", "\r\n", "\r"};
    options.lineEnd = kLineEnds[3 + field->choice(kLineEnds) % 3];
  }
  return output;
}

}  // namespace riffle
