#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "flow/plan.hpp"
#include "flow/readings.hpp"
#include "flow/recipe.hpp"
#include "flow/report.hpp"
#include "flow/run_step.hpp"
#include "flow/shelves.hpp"
#include "formats/csv/stored_table.hpp"
#include "formats/input_table.hpp"
#include "formats/open.hpp"

namespace riffle {

struct Progress {
  Activity activity;
  std::string step;
  double fraction = 0;  // Of the whole run. It can fall back when a step starts over.
};

// One run of a recipe. Steps run one at a time, each storing its result in Scratch, so memory
// does not grow with the flow and any result can feed several steps.
class Run {
 public:
  // The last step's result goes to `result`, as plain CSV.
  Run(Recipe recipe, InputFiles& files, Shelves& shelves, Sink& result, Workspace& workspace);

  // Await these in this order. Each throws Error, and leaves what it learned for the report.
  Task plan();
  Task execute(Trace* trace = nullptr);  // Of the last step.
  Task save(WriteOptions options, Sink& sink);

  [[nodiscard]] Progress progress() const;
  [[nodiscard]] std::vector<Diagnostic> notices() const;

  // Says "row" for a line of an input that has none.
  [[nodiscard]] Diagnostic worded(Diagnostic diagnostic) const;

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] bool isComplete() const { return isComplete_; }

  // Null for what the run has not reached, or what the result does not depend on.
  [[nodiscard]] const InputTable* file(size_t input) const { return files_[input].get(); }
  [[nodiscard]] const StepPlan* planOf(size_t step) const { return steps_[step].plan.get(); }
  [[nodiscard]] const StepReport* reportOf(size_t step) const { return steps_[step].report.get(); }

  [[nodiscard]] std::span<Table* const> lastInputs() const { return steps_.back().inputs; }

  // Precondition: the run is complete.
  [[nodiscard]] csv::StoredTable& result() const { return *steps_.back().table; }

 private:
  struct StepState {
    std::unique_ptr<StepPlan> plan;
    std::vector<Table*> inputs;
    std::shared_ptr<ScratchFile> storage;
    std::unique_ptr<csv::StoredTable> table;
    std::shared_ptr<const StepReport> report;
    uint64_t weight = 0;  // The size of the files behind it, as a measure of its work.
  };

  // In run_shelving.cpp.
  void clearShelvesForOtherInputs();
  void takeFromShelves();
  [[nodiscard]] bool onlyCopiesOneFile() const;
  [[nodiscard]] std::string settingsOf(size_t input) const;
  [[nodiscard]] std::string labelOf(size_t input) const;
  [[nodiscard]] std::string labelOfPrelude() const;
  void shelvePrelude();
  void adoptPrelude(const Prelude& prelude);

  [[nodiscard]] bool isLast(size_t step) const { return step + 1 == steps_.size(); }
  void planStepAt(size_t index);
  StepJob jobFor(size_t index);

  Recipe recipe_;
  InputFiles& inputFiles_;
  Shelves& shelves_;
  Sink& resultSink_;
  Workspace& workspace_;
  std::vector<size_t> readersLeft_;  // For each node: steps that need it and have yet to run.
  std::vector<bool> isNeeded_;       // For each node.
  std::vector<std::unique_ptr<InputTable>> files_;
  std::vector<StepState> steps_;
  Readings readings_;
  std::string preludeLabel_;
  std::optional<Prelude> prelude_;  // An earlier run's, if it is this one's too.
  std::optional<size_t> currentStep_;
  bool isComplete_ = false;
  uint64_t passesToSave_ = 1;
};

}  // namespace riffle
