#include "formats/input_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/unicode.hpp"

namespace riffle {

bool InputTable::takesGivenNames(std::span<const std::string> header) const {
  if (options_.columnNames.empty()) return false;
  Schema columns;
  for (const std::string& name : header) columns.push_back({.name = name});
  const ColumnFinder finder(columns);
  return std::ranges::any_of(options_.columnNames,
                             [&](const std::string& name) { return !finder.find(name); });
}

void InputTable::nameColumns(std::span<const std::string> names) {
  const size_t given = takesGivenNames(names) ? options_.columnNames.size() : 0;
  schema_.clear();
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string& name = i < given ? options_.columnNames[i] : names[i];
    schema_.push_back({.name = unicode::trim(name).empty() ? fmt::format("column{}", i + 1) : name,
                       .origins = {{.input = input_, .column = i}},
                       .kinds = {Kind::Untyped}});
  }
  makeNamesUnique(schema_, NameClash::Exact);
}

}  // namespace riffle
