#include "formats/recognise.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/diagnostic.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"

namespace riffle {
namespace {

using namespace std::string_view_literals;

constexpr size_t kJudgedBytes = 4096;

struct OtherFormat {
  std::string_view signature;
  std::string_view description;
  std::string_view remedy;
};

constexpr std::string_view kRepack = "Unpack it, or pack it with gzip.";

constexpr std::array kOtherFormats = std::to_array<OtherFormat>({
    {"\xD0\xCF\x11\xE0", "an old Excel workbook (.xls), or one that is protected by a password",
     "Open it in Excel or LibreOffice, remove any password, and save it as an Excel Workbook "
     "(.xlsx) or as CSV."},
    {"%PDF-", "a PDF document", "Export the table as CSV from the program that made it."},
    {"<?xml ", "an XML document", kSaveAsWorkbook},
    {"<html", "a web page", kSaveAsWorkbook},
    {"<!DOCTYPE", "a web page", kSaveAsWorkbook},
    {"<table", "a web page", kSaveAsWorkbook},
    {"\x28\xB5\x2F\xFD", "compressed with Zstandard", kRepack},
    {"\xFD\x37zXZ", "compressed with xz", kRepack},
    {"7z\xBC\xAF", "a 7-Zip archive", kRepack},
});

constexpr auto kSignatures = std::to_array<std::pair<std::string_view, Format>>({
    {"PK\x03\x04", Format::Xlsx},
    {"SQLite format 3\0"sv, Format::Sqlite},
    {"PAR1\x15", Format::Parquet},
    {"PAR1\x19", Format::Parquet},
});

constexpr auto kEndings = std::to_array<std::pair<std::string_view, Format>>({
    {".csv", Format::Csv},
    {".tsv", Format::Tsv},
    {".prn", Format::Fixed},
    {".fwf", Format::Fixed},
    {".xlsx", Format::Xlsx},
    {".sqlite", Format::Sqlite},
    {".sqlite3", Format::Sqlite},
    {".db", Format::Sqlite},
    {".sql", Format::Sql},
    {".json", Format::Json},
    {".jsonl", Format::Jsonl},
    {".ndjson", Format::Jsonl},
    {".parquet", Format::Parquet},
});

bool isBinary(Format format) {
  return format == Format::Xlsx || format == Format::Sqlite || format == Format::Parquet;
}

// For pasted text, and names that say nothing.
Format formatOfText(std::string_view firstLines) {
  std::string text;  // In lower case, and without spaces.
  for (std::string_view rest = firstLines; !rest.empty();) {
    const char32_t character = popCodePoint(rest);
    if (character == '\n' && !text.empty() && !text.ends_with('\n')) text += '\n';
    if (!unicode::isSpace(character))
      text += character < 0x80 ? asciiLower(static_cast<char>(character)) : '?';
  }
  const auto startsWithAny = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts,
                               [&](std::string_view start) { return text.starts_with(start); });
  };
  if (startsWithAny({"{\"", "{\n\"", "[{", "[\n{"})) return Format::Json;
  const bool startsAsSql =
      startsWithAny({"createtable", "createdatabase", "insertinto", "insert[", "use", "--", "/*",
                     "set", "if", "drop", "declare@", "begin", "pragma"});
  const bool fillsTable = text.contains("createtable") || text.contains("insert");
  const bool hasStatement = text.contains("values(") || text.contains("values\n(") ||
                            text.contains("\ngo\n") || text.starts_with("createtable");
  return startsAsSql && fillsTable && hasStatement ? Format::Sql : Format::Csv;
}

ByteBuffer firstBytes(Source& source) {
  ByteBuffer bytes;
  uint64_t offset = 0;
  readSome(source, offset, kJudgedBytes, bytes);
  return bytes;
}

}  // namespace

std::optional<Format> formatOfName(std::string_view file) {
  std::string name = unicode::foldName(file);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  for (const auto& [ending, format] : kEndings) {
    if (name.ends_with(ending)) return format;
  }
  return std::nullopt;
}

bool isGzipped(Source& source) { return firstBytes(source).view().starts_with("\x1F\x8B"); }

Format recognise(Source& source, std::string_view firstLines, const ReadOptions& options) {
  const ByteBuffer start = firstBytes(source);
  for (const auto& [signature, format] : kSignatures) {
    if (start.view().starts_with(signature)) return format;
  }
  for (const OtherFormat& other : kOtherFormats) {
    if (start.view().starts_with(other.signature))
      throw otherFormat(other.description, other.remedy);
  }
  if (options.format && !isBinary(*options.format)) return *options.format;
  if (!options.widths.empty()) return Format::Fixed;
  const std::optional<Format> named = options.format ? options.format : formatOfName(options.file);
  if (!named) return options.delimiter ? Format::Csv : formatOfText(firstLines);
  if (!isBinary(*named)) return *named;
  // Some programs give delimited text the ending of a workbook.
  const bool isText = !start.empty() && !start.view().contains('\0') && firstLines.contains('\n');
  if (isText && !options.format) return Format::Csv;
  throw Error(
      {.code = "damaged-file",
       .cause = fmt::format(
           "The file does not start as a {} file does, so it is damaged, empty or encrypted.",
           kFormatNames[static_cast<size_t>(*named)]),
       .remedy = "Save or copy it again, without a password."});
}

Error otherFormat(std::string_view description, std::string_view remedy) {
  return Error({.code = "other-format",
                .cause = fmt::format("The file is {}. Riffle cannot read that.", description),
                .remedy = std::string(remedy)});
}

void refuseBinary(Source& source, std::string_view head, bool isBroken,
                  const ReadOptions& options) {
  // Text may hold a stray control character. In random bytes, one in ten is such, and they are
  // never UTF-8.
  const ByteBuffer start = firstBytes(source);
  const std::string_view judged =
      isBroken && !options.encoding ? start.view() : head.substr(0, kJudgedBytes);
  const std::string delimiter = options.delimiter.value_or("");
  const auto controls = static_cast<size_t>(std::ranges::count_if(judged, [&](char byte) {
    const bool isControl = static_cast<unsigned char>(byte) < ' ' && (byte < '\t' || byte > '\r');
    return isControl && !delimiter.contains(byte);
  }));
  const bool isUtf8 = utf8Prefix(start.view()) == start.size() && !start.view().contains('\0');
  if (controls < 2 || controls * (isUtf8 ? 4 : 40) < judged.size()) return;
  throw Error({.code = "binary-file",
               .cause = "This is a binary file, not text.",
               .remedy = R"(Export the data as CSV. If it is UTF-16 text without a byte order )"
                         R"(mark, set "encoding" to "utf-16le".)",
               .place = options.file,
               .line = 1,
               .fixes = {options.fix("Read as UTF-16", "encoding", std::string("utf-16le"))}});
}

}  // namespace riffle
