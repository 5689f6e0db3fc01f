#pragma once

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "formats/file_options.hpp"
#include "table/table.hpp"

namespace riffle::csv {

// Writes a table as delimited text, with quotes only where they are needed.
Task write(Table& table, const WriteOptions& options, Sink& sink, Workspace& workspace);

}  // namespace riffle::csv
