#pragma once

#include <string>
#include <string_view>

#include "base/task.hpp"
#include "flow/recipe.hpp"
#include "formats/open.hpp"

namespace riffle::query {

struct QueryJob {
  const Recipe& recipe;
  std::string dialect;
  InputFiles& files;
  Workspace& workspace;
  CopyShelf& shelf;
};

// Writes a flow as one SQL query, over a table for each input, with comments on what it cannot say.
// The start of each file shows its columns and what `auto` means. A file that is missing is taken
// to have the columns that the recipe names.
Task writeQuery(QueryJob job, std::string& sql);

}  // namespace riffle::query
