// The part of a Run that leaves work on the shelves, and finds it there.
#include <utility>

#include <fmt/format.h>

#include "flow/run.hpp"

namespace riffle {

// Opening a new file can take the whole budget, and what came from an old one should not linger.
void Run::clearShelvesForOtherInputs() {
  if (!shelves_.serveLaterRuns || onlyCopiesOneFile()) return;
  std::set<std::string> inputs;
  for (size_t input = 0; input < files_.size(); ++input) inputs.insert(settingsOf(input));
  if (inputs == shelves_.inputs) return;
  shelves_.sorted = {};
  shelves_.prelude.reset();
  shelves_.inputs = std::move(inputs);
}

// Once the files are open, it is known what the run can use.
void Run::takeFromShelves() {
  preludeLabel_ = labelOfPrelude();
  if (shelves_.prelude && shelves_.prelude->label == preludeLabel_) {
    prelude_ = shelves_.prelude;
  } else if (!onlyCopiesOneFile()) {
    shelves_.prelude.reset();
  }
  shelves_.copies.tidy();
}

// That is how the page shows one of a flow's files, which should not cost the flow its shelves.
bool Run::onlyCopiesOneFile() const {
  return recipe_.nodeCount() == 2 && recipe_.steps.front().operation == Operation::Union &&
         shelves_.inputs.contains(settingsOf(0));
}

std::string Run::settingsOf(size_t input) const {
  const Input& settings = recipe_.inputs[input];
  return inputFiles_.identify(input, settings.options.file) + settings.json;
}

// The steps' column names can sway the guesses at a file's columns and at where they start.
std::string Run::labelOf(size_t input) const {
  if (!shelves_.serveLaterRuns) return std::to_string(input);
  const csv::Sniffed& sniffed = files_[input]->reading().sniffed;
  const csv::Dialect& dialect = sniffed.framing.dialect;
  std::string label = fmt::format("{} {}{}{} {} {} {}", settingsOf(input), dialect.delimiter,
                                  dialect.quote, dialect.escape, sniffed.framing.skipLines,
                                  sniffed.hasHeader, files_[input]->schema().size());
  for (const size_t width : dialect.widths) label += fmt::format(" {}", width);
  return label;
}

std::string Run::labelOfPrelude() const {
  std::string label;
  if (!shelves_.serveLaterRuns) return label;
  for (size_t input = 0; input < files_.size(); ++input) {
    label.append(isNeeded_[input] ? labelOf(input) : "").append("\n");
  }
  for (size_t index = 0; !isLast(index); ++index) label += recipe_.steps[index].json;
  for (const size_t node : recipe_.steps.back().inputs) label += fmt::format(" {}", node);
  return label;
}

void Run::shelvePrelude() {
  Prelude& prelude = shelves_.prelude.emplace();
  for (const std::unique_ptr<InputTable>& file : files_) {
    prelude.findings.push_back(file ? std::optional(file->findings()) : std::nullopt);
  }
  for (size_t index = 0; !isLast(index); ++index) {
    prelude.reports.push_back(steps_[index].report);
    prelude.results.push_back(steps_[index].storage);
  }
  prelude.surveys = readings_.surveys();
  prelude.label = preludeLabel_;
}

void Run::adoptPrelude(const Prelude& prelude) {
  for (size_t input = 0; input < files_.size(); ++input) {
    if (const auto& findings = prelude.findings[input]) files_[input]->adopt(*findings);
  }
  for (size_t index = 0; !isLast(index); ++index) {
    steps_[index].report = prelude.reports[index];
  }
  readings_.adopt(prelude.surveys);
}

}  // namespace riffle
