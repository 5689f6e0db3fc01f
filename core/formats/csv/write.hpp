#pragma once

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "formats/file_options.hpp"
#include "table/table.hpp"

namespace riffle::csv {

// Writes a table as delimited text.
Task write(Table& table, const WriteOptions& options, Sink& sink, Workspace& workspace);

}  // namespace riffle::csv
