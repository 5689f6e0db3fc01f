#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"

namespace riffle {

enum class Format : uint8_t { Csv, Tsv, Fixed, Xlsx, Sqlite, Sql, Json, Jsonl, Parquet };

// As a recipe spells them, in the order of the enumeration.
constexpr std::array<std::string_view, 9> kFormatNames{"csv", "tsv",  "fixed", "xlsx",   "sqlite",
                                                       "sql", "json", "jsonl", "parquet"};

constexpr bool isUntypedText(Format format) {
  return format == Format::Csv || format == Format::Tsv || format == Format::Fixed;
}

// What a recipe says about reading one file. Whatever it leaves out is detected.
struct ReadOptions {
  std::string file;  // For messages.
  std::string path;  // The input's JSON Pointer in the recipe, for fixes.
  std::optional<Format> format;
  std::optional<std::string> encoding;
  std::optional<std::string> delimiter;
  std::optional<char> quote;  // kNone makes quotes ordinary text.
  std::optional<char> escape;
  std::vector<size_t> widths;
  std::optional<bool> header;
  std::optional<uint64_t> skipLines;
  uint64_t skipFooter = 0;
  std::optional<std::string> table;
  std::optional<std::string> query;
  std::vector<std::string> columnNames;  // By position, unless the header has them all.
  std::optional<std::string> exportOf;   // What the file stands for, such as a database's table.
  bool setsBadRowsAside = false;
  std::vector<std::string> namesInUse;  // The recipe's column names, which mark a header.

  // A fix that sets one of the input's fields.
  [[nodiscard]] Fix fix(std::string label, const std::string& field,
                        decltype(Edit::value) value) const {
    return {.label = std::move(label),
            .edits = {{.path = path + "/" + field, .value = std::move(value)}}};
  }
};

enum class Quoting : uint8_t { Usual, All, Least };

// Each format takes what applies to it.
struct WriteOptions {
  Format format = Format::Csv;
  std::string delimiter = ",";
  Quoting quoting = Quoting::Usual;
  std::string lineEnd = "\n";
  std::string encoding = "utf-8";
  bool hasByteOrderMark = false;
  bool header = true;
  bool guardFormulas = false;
  std::vector<size_t> widths;
  std::optional<std::string> table;
  bool hasMatchSheets = false;  // A join's matched and unmatched rows, as sheets of a workbook.

  bool operator==(const WriteOptions&) const = default;
};

}  // namespace riffle
