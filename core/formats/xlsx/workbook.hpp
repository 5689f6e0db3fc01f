#pragma once

#include <string>
#include <vector>

#include "base/task.hpp"
#include "formats/xlsx/number_format.hpp"
#include "formats/xlsx/package.hpp"

namespace riffle::xlsx {

// What must be known of a workbook before a sheet can be read.
struct Workbook {
  struct Sheet {
    std::string name;
    std::string part;
    bool isHidden = false;
  };

  std::vector<Sheet> sheets;          // Without those that are only a chart.
  std::vector<NumberFormat> formats;  // For each cell style.
  std::string stringsPart;            // Empty if there is none.
  bool counts1904 = false;
  bool lacksStyles = false;  // So that a date cannot be told from a number.
};

// Throws Error, with advice, for an archive that is something else.
Task readWorkbook(Package& package, Workbook& workbook);

}  // namespace riffle::xlsx
