#pragma once

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "formats/csv/csv_options.hpp"
#include "table/table.hpp"

namespace riffle::csv {

// Throws Error if the options name an encoding that cannot be written.
void checkWritable(const WriteOptions& options, Encodings& encodings);

// Writes a table as delimited text. A value that the encoding cannot hold stops it.
Task write(Table& table, WriteOptions options, Sink& sink, Workspace& workspace);

}  // namespace riffle::csv
