#pragma once

#include "base/task.hpp"
#include "formats/typed/conversion.hpp"

// Scripts of CREATE TABLE and INSERT, which is how a SQL Server table reaches a browser.
namespace riffle::sql {

// Reads the table that the options name, or runs their query over the script's tables.
Task read(typed::Conversion conversion);

// Writes T-SQL.
Task write(Table& table, WriteOptions options, Sink& sink, Workspace& workspace);

}  // namespace riffle::sql
