#include <algorithm>

#include "base/utf8.hpp"
#include "formats/fixed/fixed.hpp"
#include "table/fields.hpp"

namespace riffle::fixed {
namespace {

// The bytes that `count` characters take, or all if there are fewer.
size_t bytesOfCharacters(std::string_view text, size_t count) {
  size_t at = 0;
  for (; count > 0 && at < text.size(); --count) {
    ++at;
    while (at < text.size() && isContinuation(text[at])) ++at;
  }
  return at;
}

std::string_view withoutPadding(std::string_view cell) {
  while (cell.ends_with(' ')) cell.remove_suffix(1);
  while (cell.starts_with(' ')) cell.remove_prefix(1);
  return cell;
}

}  // namespace

bool scanRow(const csv::Dialect& dialect, csv::Scan& scan) {
  const std::string_view rest = scan.input.substr(scan.position);
  const std::string_view record =
      dialect.recordWidth > 0 ? rest.substr(0, bytesOfCharacters(rest, dialect.recordWidth)) : rest;
  std::string_view line(record.begin(), std::ranges::find_if(record, csv::isLineEnd));
  const std::string_view after = rest.substr(line.size());
  if (rest.empty() || (!scan.isLast && (after.empty() || after == "\r"))) return false;

  csv::ScannedRow row{.rawStart = static_cast<uint32_t>(scan.position),
                      .rawSize = static_cast<uint32_t>(line.size()),
                      .textStart = static_cast<uint32_t>(scan.rewritten.size()),
                      .fields = 0,
                      .isRewritten = true};
  scan.position += line.size();
  if (!after.empty() && csv::isLineEnd(after.front())) scan.position += csv::lineEndSize(after, 0);

  const auto addField = [&](std::string_view cell) {
    if (row.fields++ > 0) scan.rewritten.append(',');
    appendField(scan.rewritten, withoutPadding(cell));
  };
  const bool isAscii = asciiPrefix(line) == line.size();
  for (const size_t width : dialect.widths) {
    std::string_view cell = line;
    if (width > 0) cell = line.substr(0, isAscii ? width : bytesOfCharacters(line, width));
    line.remove_prefix(cell.size());
    if (dialect.areWidthsGuessed && !line.empty() && !line.starts_with(' ') &&
        !cell.ends_with(' ')) {
      row.flaw = csv::Flaw::CutValue;
    }
    addField(cell);
  }
  if (!withoutPadding(line).empty()) addField(line);
  row.textSize = static_cast<uint32_t>(scan.rewritten.size() - row.textStart);
  scan.rows.push_back(row);
  return true;
}

}  // namespace riffle::fixed
