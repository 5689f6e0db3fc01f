#pragma once

#include <optional>
#include <string>

#include "formats/sql/tokens.hpp"
#include "formats/typed/declared_type.hpp"

// The values of a script's INSERT statements.
namespace riffle::sql {

struct SqlType {
  std::string name;  // In lower case, without its size.
  typed::DeclaredType declared;
};

// "[decimal](10, 2)"
SqlType readType(Tokens& tokens);

// A literal, perhaps in CAST or CONVERT, or strings joined by "+". At anything else, whose value
// only a database knows, it returns nothing and leaves the tokens somewhere within it.
std::optional<typed::Value> readValue(Tokens& tokens);

// Makes a value what a column of this type would hold, as far as that loses nothing.
void convert(typed::Value& value, const SqlType& type);

}  // namespace riffle::sql
