#pragma once

#include <span>
#include <string>

#include "base/task.hpp"
#include "formats/typed/conversion.hpp"

// Excel workbooks. The host's library packs and unpacks their parts.
namespace riffle::xlsx {

// Reads the sheet that the options name, or else the first visible one that has a value.
Task read(typed::Conversion conversion);

struct SheetRows {
  std::string name;
  Table* table;
};

// A table that outgrows its sheet goes on in further ones.
Task write(std::span<const SheetRows> sheets, bool hasHeader, Sink& sink, Workspace& workspace);

}  // namespace riffle::xlsx
