#pragma once

#include <string>

#include "flow/ssis/notes.hpp"
#include "flow/ssis/package.hpp"

namespace riffle::ssis {

// The recipe, as JSON, whose result is what `target` gives or, if it is a destination or is not
// supported, what it gets. Throws Error.
std::string translate(const Package& package, const DataFlow& flow, const Component& target,
                      Notes& notes);

}  // namespace riffle::ssis
