#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "table/schema.hpp"

// Keeps users' text from being read as SQL.
namespace riffle::sql {

// Puts text between two marks, and doubles the closing mark within it: ("a]b", '[', ']') -> [a]]b]
std::string enclosed(std::string_view text, char open, char close);

// Databases ignore letter case in names, so the later of "Note" and "note" gets `_2`.
// Throws Error if `database` cannot have these columns.
std::vector<std::string> columnNames(Schema schema, size_t mostColumns, std::string_view database);

}  // namespace riffle::sql
