#include "formats/recognise.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/diagnostic.hpp"
#include "base/unicode.hpp"

namespace riffle {
namespace {

using namespace std::string_view_literals;

constexpr size_t kJudgedBytes = 4096;

struct OtherFormat {
  std::string_view signature;
  std::string_view ending;
  std::string_view description;
  std::string_view remedy;
};

constexpr std::string_view kSaveAsCsv = "Save or export it as CSV.";

constexpr std::array kOtherFormats = std::to_array<OtherFormat>({
    {"PK\x03\x04", "", "a workbook or zip archive",
     "Save the sheet as CSV, or unpack the archive."},
    {"\xD0\xCF\x11\xE0", "", "an old or password-protected workbook", kSaveAsCsv},
    {"\x1F\x8B", "", "compressed with gzip", "Unpack it first."},
    {"SQLite format 3\0"sv, "", "a SQLite database", kSaveAsCsv},
    {"PAR1\x15", "", "a Parquet file", kSaveAsCsv},
    {"%PDF-", "", "a PDF document", "Export the table as CSV from the program that made it."},
    {"<?xml ", "", "an XML document", kSaveAsCsv},
    {"", ".json", "JSON", kSaveAsCsv},
    {"", ".jsonl", "JSON Lines", kSaveAsCsv},
    {"", ".sql", "a SQL script", kSaveAsCsv},
});

ByteBuffer firstBytes(Source& source) {
  ByteBuffer bytes;
  uint64_t offset = 0;
  readSome(source, offset, kJudgedBytes, bytes);
  return bytes;
}

}  // namespace

void refuseOtherFormats(Source& source, const std::string& file) {
  const ByteBuffer start = firstBytes(source);
  const std::string name = unicode::foldName(file);
  for (const OtherFormat& format : kOtherFormats) {
    if (start.view().starts_with(format.signature) && name.ends_with(format.ending)) {
      throw Error({.code = "other-format",
                   .cause = fmt::format("The file is {}, and Riffle reads only delimited text.",
                                        format.description),
                   .remedy = std::string(format.remedy),
                   .place = file});
    }
  }
}

void refuseBinary(Source& source, std::string_view head, bool isBroken,
                  const csv::ReadOptions& options) {
  // Text may hold a stray control character. In random bytes, one in ten is such.
  constexpr size_t kBytesPerControl = 40;
  const ByteBuffer raw = isBroken && !options.encoding ? firstBytes(source) : ByteBuffer();
  const std::string_view judged = raw.empty() ? head.substr(0, kJudgedBytes) : raw.view();
  const std::string delimiter = options.delimiter.value_or("");
  const auto controls = static_cast<size_t>(std::ranges::count_if(judged, [&](char byte) {
    const bool isControl = static_cast<unsigned char>(byte) < ' ' && (byte < '\t' || byte > '\r');
    return isControl && !delimiter.contains(byte);
  }));
  if (controls < 2 || controls * kBytesPerControl < judged.size()) return;
  throw Error({.code = "binary-file",
               .cause = "This is a binary file, not text.",
               .remedy = R"(Export the data as CSV. If it is UTF-16 text without a byte order )"
                         R"(mark, set "encoding" to "utf-16le".)",
               .place = options.file,
               .line = 1,
               .fixes = {{.label = "Read as UTF-16",
                          .edits = {{.path = options.path + "/encoding",
                                     .value = std::string("utf-16le")}}}}});
}

}  // namespace riffle
