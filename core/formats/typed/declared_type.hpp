#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "table/kind.hpp"

namespace riffle::typed {

struct Value {
  Kind kind = Kind::Null;
  std::string text;
};

// A column's type in SQL, whatever the dialect.
struct DeclaredType {
  Kind kind = Kind::Null;  // If it has none.
  size_t scale = 0;

  // Takes a type as it is written: "DECIMAL(10, 2)".
  static DeclaredType of(std::string_view declaration);

  // Spells a value as its column means it: 12.5 as 12.50, or 1 as true. It never drops a digit,
  // and leaves alone what does not fit.
  void apply(Value& value) const;
};

}  // namespace riffle::typed
