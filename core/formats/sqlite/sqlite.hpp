#pragma once

#include <span>
#include <string>

#include "base/task.hpp"
#include "formats/typed/conversion.hpp"

// SQLite files, through the real SQLite in the host.
namespace riffle::sqlite {

// Reads the table or view that the options name, or runs their query.
Task read(typed::Conversion conversion);

struct NamedRows {
  std::string name;
  Table* table;
};

// Runs the options' query over these tables.
Task query(std::span<const NamedRows> tables, typed::Conversion conversion);

Task write(Table& table, const WriteOptions& options, Sink& sink, Workspace& workspace);

}  // namespace riffle::sqlite
