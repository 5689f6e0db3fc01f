#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "formats/copy_shelf.hpp"
#include "formats/input_table.hpp"

namespace riffle {

// Where a run's files come from. `input` is a position in the recipe's inputs.
class InputFiles : public Interface {
 public:
  // Throws Error.
  virtual std::unique_ptr<Source> open(size_t input, const std::string& file) = 0;

  // The same for two inputs, in this run or another, only if they have the same bytes.
  virtual std::string identify(size_t input, const std::string& file) = 0;

  // Whether there is a file with something in it whose name is the input's and then `suffix`.
  // Nothing where that cannot be known, as in a browser.
  virtual std::optional<bool> hasCompanion(size_t input, const std::string& suffix) = 0;
};

struct Opening {
  InputFiles& files;
  size_t input;
  const ReadOptions& options;
  Workspace& workspace;
  CopyShelf& shelf;
  bool isSample = false;  // Only its first rows are wanted, so no more need be converted.
};

// Opens an input of any format. Throws Error.
Task openInput(Opening opening, std::unique_ptr<InputTable>& table);

}  // namespace riffle
