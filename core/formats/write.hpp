#pragma once

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "formats/file_options.hpp"
#include "table/table.hpp"

namespace riffle {

// Writes a table in any format, into an empty sink. A value that the format cannot hold stops it.
Task writeTable(Table& table, WriteOptions options, Sink& sink, Workspace& workspace);

}  // namespace riffle
