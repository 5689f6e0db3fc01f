#pragma once

#include <string>
#include <string_view>

#include "formats/csv/scan.hpp"

namespace riffle::test {

// All that a scanner says about the text, in a form that can be compared and printed.
inline std::string describeScan(const csv::Dialect& dialect, std::string_view text, bool isLast,
                                bool isFast) {
  const ByteBuffer padded(text);
  csv::Scan scan;
  scan.start(padded.view(), isLast);
  if (isFast) {
    csv::scanRows(dialect, text.size() + 1, scan);
  } else {
    while (csv::scanRowSlowly(dialect, scan)) {
    }
  }
  std::string description;
  for (const csv::ScannedRow& row : scan.rows) {
    description.append("<").append(scan.raw(row)).append("> <").append(scan.text(row)).append(">");
    for (const uint32_t number :
         {row.fields, row.lines, static_cast<uint32_t>(row.flaw), row.flawLine}) {
      description += " " + std::to_string(number);
    }
    description += "\n";
  }
  return description + std::to_string(scan.position);
}

}  // namespace riffle::test
