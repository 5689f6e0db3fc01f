#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/workspace.hpp"

namespace riffle::ssis {

// A place in a package up to which a recipe can be made.
struct Choice {
  std::string name;  // "Load orders/Flat File Destination"
  std::string description;
};

struct Import {
  std::vector<Choice> choices;
  std::string chosen;
  std::string recipe;  // Empty with an error.
  std::vector<Diagnostic> notices;
  std::optional<Diagnostic> error;
};

// `asked` names a data flow, a component or a choice. It may be empty if there is only one way to
// go. Throws Error if the package cannot be read at all.
Import importPackage(Source& source, const std::string& asked, Workspace& workspace);

}  // namespace riffle::ssis
