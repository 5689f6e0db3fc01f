#include "formats/input_table.hpp"

#include <fmt/format.h>

#include "base/unicode.hpp"

namespace riffle {

void InputTable::nameColumns(std::span<const std::string> names) {
  schema_.clear();
  for (size_t i = 0; i < names.size(); ++i) {
    const bool isBlank = unicode::trim(names[i]).empty();
    schema_.push_back({.name = isBlank ? fmt::format("column{}", i + 1) : names[i],
                       .origins = {{.input = input_, .column = i}},
                       .kinds = {Kind::Untyped}});
  }
  makeNamesUnique(schema_, NameClash::Exact);
}

}  // namespace riffle
