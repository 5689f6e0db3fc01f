#pragma once

#include "base/task.hpp"
#include "formats/typed/conversion.hpp"

// Parquet, through the host's library.
namespace riffle::parquet {

Task read(typed::Conversion conversion);
Task write(Table& table, Sink& sink, Workspace& workspace);

}  // namespace riffle::parquet
