#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "flow/readings.hpp"
#include "flow/report.hpp"
#include "formats/copy_shelf.hpp"
#include "ops/sorted_shelf.hpp"

namespace riffle {

// A run as it stood before its last step.
struct Prelude {
  std::string label;  // Names the files and the steps that led here.
  std::vector<std::optional<InputTable::Findings>> findings;  // For each input.
  std::vector<std::shared_ptr<const StepReport>> reports;     // For each earlier step.
  std::vector<std::shared_ptr<ScratchFile>> results;  // Empty unless the last step reads it.
  Readings::Surveys surveys;
};

// What a run leaves for the next, so that a change of setting redoes little. The shelves must
// outlive every run that uses them.
struct Shelves {
  CopyShelf copies;
  bool serveLaterRuns = true;  // Otherwise only what one run may need twice is kept.
  SortedShelf sorted;
  std::optional<Prelude> prelude;
  std::set<std::string> inputs;  // The files, with their settings, that those two come from.
};

}  // namespace riffle
