#pragma once

#include <string>
#include <vector>

#include "flow/json_object.hpp"
#include "flow/ssis/notes.hpp"
#include "flow/ssis/package.hpp"

// Sources and destinations, as a recipe's inputs and output. Of a connection, only the base name
// and the layout of a file are ever read.
namespace riffle::ssis {

struct Endpoint {
  JsonObject fields;                 // But for an input's name.
  std::vector<std::string> columns;  // In the order of the file, if the package says.
  bool hasMonthFirst = false;
};

Endpoint readEndpoint(const Component& component, const Package& package, Notes& notes);

// A name that is safe as a file's: "a/b" gives "a b.csv".
std::string csvNamed(std::string name);

}  // namespace riffle::ssis
