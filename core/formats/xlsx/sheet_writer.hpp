#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "formats/typed/column_types.hpp"

namespace riffle::xlsx {

constexpr std::string_view kXmlDeclaration =
    "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
constexpr std::string_view kSheetNamespace =
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr size_t kLongestCell = 32'767;

// For an element or an attribute.
void appendEscaped(std::string_view text, ByteBuffer& out);

// The part that defines the styles which SheetWriter uses.
std::string stylesXml();

// Makes a column text if Excel would change any of its values.
void fitToExcel(typed::ColumnType& type);

// Writes the XML of a sheet. Strings are inline, so nothing grows with the number of rows.
class SheetWriter {
 public:
  SheetWriter(const Schema& schema, std::span<const typed::ColumnType> types, bool hasHeader,
              ByteBuffer& out);

  void begin(uint64_t rowCount);
  void write(std::span<const typed::Cell> cells);
  void end();

 private:
  void beginRow();
  void beginCell(size_t column, size_t style);
  void writeText(size_t column, std::string_view text, size_t style);
  void writeCell(size_t column, typed::Cell cell);

  const Schema& schema_;
  std::span<const typed::ColumnType> types_;
  bool hasHeader_;
  ByteBuffer& out_;
  std::vector<std::string> letters_;  // Of each column.
  uint64_t rowNumber_ = 0;
  std::string rowName_;
};

}  // namespace riffle::xlsx
