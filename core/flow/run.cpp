#include "flow/run.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "flow/match_sheets.hpp"
#include "flow/run_step.hpp"
#include "formats/text_writer.hpp"
#include "formats/write.hpp"

namespace riffle {
namespace {

double share(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : std::min(1.0, static_cast<double>(part) / static_cast<double>(whole));
}

Diagnostic formulaNotice(const csv::FormulaCells& formulas) {
  return {.code = "formula-cells",
          .cause = fmt::format("A spreadsheet would run {} as a formula, first {} in column {}.",
                               counted(formulas.count, "cell"), inQuotes(formulas.first),
                               inQuotes(formulas.firstColumn)),
          .remedy =
              R"(Save it as xlsx or, to have an apostrophe put before each, set the output's )"
              R"("guardFormulas" to true.)",
          .place = "the result",
          .fixes = {{.label = "Guard them",
                     .edits = {{.path = "/output/guardFormulas", .value = true}}}}};
}

}  // namespace

Run::Run(Recipe recipe, InputFiles& files, Shelves& shelves, Sink& result, Workspace& workspace)
    : recipe_(std::move(recipe)),
      inputFiles_(files),
      shelves_(shelves),
      resultSink_(result),
      workspace_(workspace),
      readersLeft_(recipe_.nodeCount()),
      isNeeded_(recipe_.neededNodes()),
      files_(recipe_.inputs.size()),
      steps_(recipe_.steps.size()),
      readings_(files_) {
  for (size_t index = 0; index < steps_.size(); ++index) {
    if (!isNeeded_[files_.size() + index]) continue;
    for (const size_t node : recipe_.steps[index].inputs) ++readersLeft_[node];
  }
}

Task Run::plan() {
  checkWritable(recipe_.output.options, workspace_.encodings);
  clearShelvesForOtherInputs();
  for (size_t input = 0; input < files_.size(); ++input) {
    if (!isNeeded_[input]) continue;
    co_await openInput({.files = inputFiles_,
                        .input = input,
                        .options = recipe_.inputs[input].options,
                        .workspace = workspace_,
                        .shelf = shelves_.copies},
                       files_[input]);
    co_await pause();
  }
  takeFromShelves();
  for (size_t index = 0; index < steps_.size(); ++index) {
    if (isNeeded_[files_.size() + index]) planStepAt(index);
    co_await pause();
  }
}

void Run::planStepAt(size_t index) {
  const Step& step = recipe_.steps[index];
  StepState& state = steps_[index];
  for (const size_t node : step.inputs) {
    if (recipe_.isInput(node)) {
      state.inputs.push_back(files_[node].get());
      state.weight += files_[node]->byteSize();
    } else {
      state.inputs.push_back(steps_[node - files_.size()].table.get());
      state.weight += steps_[node - files_.size()].weight;
    }
  }
  state.plan = std::make_unique<StepPlan>(planStep(step, state.inputs));
  const bool isFinal = isLast(index);
  if (!isFinal) {
    state.storage = prelude_ ? prelude_->results[index]
                             : std::make_shared<ScratchFile>(workspace_.shelfSpace());
  }
  state.table = std::make_unique<csv::StoredTable>(
      state.plan->schema, "the result of " + step.place(), isFinal ? resultSink_ : *state.storage,
      isFinal, workspace_);
}

StepJob Run::jobFor(size_t index) {
  std::vector<StepSource> sources;
  sources.reserve(recipe_.steps[index].inputs.size());
  for (const size_t node : recipe_.steps[index].inputs) {
    const bool isFile = recipe_.isInput(node);
    sources.push_back({.label = isFile ? labelOf(node) : fmt::format("{} {}", preludeLabel_, node),
                       .servesLaterRuns = shelves_.serveLaterRuns && (isFile || isLast(index)),
                       .file = isFile ? files_[node].get() : nullptr});
  }
  return {.recipe = recipe_,
          .step = recipe_.steps[index],
          .plan = *steps_[index].plan,
          .tables = steps_[index].inputs,
          .sources = std::move(sources),
          .output = *steps_[index].table,
          .readings = readings_,
          .shelf = shelves_.sorted,
          .workspace = workspace_};
}

Task Run::execute(Trace* trace) {
  shelves_.sorted.beginRun();
  if (prelude_) adoptPrelude(*prelude_);
  for (size_t index = 0; index < steps_.size(); ++index) {
    StepState& state = steps_[index];
    if (!state.plan || state.report) continue;
    if (isLast(index) && index > 0 && shelves_.serveLaterRuns) shelvePrelude();
    currentStep_ = index;
    workspace_.activity = {};
    const auto report = std::make_shared<StepReport>();
    StepJob job = jobFor(index);
    if (isLast(index)) job.trace = trace;
    co_await runStep(job, *report);
    state.report = report;
    // The prelude and the match sheets still need what the last step read.
    if (isLast(index) && (shelves_.serveLaterRuns || recipe_.output.options.hasMatchSheets)) break;
    for (const size_t node : recipe_.steps[index].inputs) {
      if (--readersLeft_[node] == 0 && !recipe_.isInput(node))
        steps_[node - files_.size()].storage->clear();
    }
  }
  isComplete_ = true;
}

Task Run::save(WriteOptions options, Sink& sink) {
  workspace_.activity = {.stage = Stage::Saving};
  // A typed format surveys the rows and then writes them, and a library takes as long again.
  passesToSave_ = isUntypedText(options.format) ? 1 : 3;
  sink.clear();
  if (const std::optional<JoinTally>& tally = steps_.back().report->join;
      tally && options.hasMatchSheets) {
    co_await writeMatchSheets(jobFor(steps_.size() - 1), *tally, sink);
  } else {
    co_await writeTable(result(), std::move(options), sink, workspace_);
  }
}

// Half of a step's work is taken to be reading its rows, and half to be using them.
Progress Run::progress() const {
  const Activity& activity = workspace_.activity;
  if (isComplete_)
    return {.activity = activity,
            .fraction = share(activity.bytesRead, passesToSave_ * result().byteSize())};
  if (!currentStep_)
    return {.activity = activity, .fraction = share(activity.bytesRead, activity.bytesToOpen)};

  uint64_t before = 0;
  uint64_t total = 0;
  for (size_t index = 0; index < steps_.size(); ++index) {
    if (index == *currentStep_) before = total;
    total += steps_[index].weight;
  }
  const StepState& state = steps_[*currentStep_];
  uint64_t inputBytes = 0;
  for (const Table* table : state.inputs) inputBytes += table->byteSize();
  const double ofStep =
      share(activity.bytesRead, inputBytes) * (1 + share(activity.rowsUsed, activity.rowsRead)) / 2;
  return {.activity = activity,
          .step = recipe_.steps[*currentStep_].name,
          .fraction = share(before, total) + ofStep * share(state.weight, total)};
}

Diagnostic Run::worded(Diagnostic diagnostic) const {
  diagnostic.isRowNumber |=
      std::ranges::any_of(files_, [&](const std::unique_ptr<InputTable>& file) {
        return file && !file->reading().hasLines && file->place() == diagnostic.place;
      });
  return diagnostic;
}

std::vector<Diagnostic> Run::notices() const {
  std::vector<Diagnostic> notices;
  const auto add = [&](const std::vector<Diagnostic>& more) {
    notices.insert(notices.end(), more.begin(), more.end());
  };
  for (const std::unique_ptr<InputTable>& file : files_) {
    if (file) add(file->notices());
  }
  for (const StepState& state : steps_) {
    if (state.plan) add(state.plan->notices);
    if (state.report) add(state.report->notices);
  }
  std::vector<std::string> unused;
  for (size_t node = 0; node < isNeeded_.size(); ++node) {
    if (!isNeeded_[node]) unused.push_back(recipe_.nameOf(node));
  }
  if (!unused.empty()) {
    notices.push_back(
        {.code = "unused",
         .cause = fmt::format("No rows of {} reach the result.", listed(unused, "or")),
         .remedy = "Add each to the inputs of a step that leads to the last one, or remove it.",
         .place = "the recipe"});
  }
  const WriteOptions& output = recipe_.output.options;
  const bool isDelimited = output.format == Format::Csv || output.format == Format::Tsv;
  if (isComplete_ && result().formulas().count > 0 && isDelimited && !output.guardFormulas) {
    notices.push_back(formulaNotice(result().formulas()));
  }
  return notices;
}

}  // namespace riffle
