#pragma once

#include "base/task.hpp"
#include "formats/typed/conversion.hpp"

// JSON and JSON Lines, in which each row is an object.
namespace riffle::json {

// Reads a list of objects, objects one after another, or a list within one wrapping object.
Task read(typed::Conversion conversion);

Task write(Table& table, const WriteOptions& options, Sink& sink, Workspace& workspace);

}  // namespace riffle::json
