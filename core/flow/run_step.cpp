#include "flow/run_step.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include "flow/step_keys.hpp"
#include "flow/step_messages.hpp"
#include "ops/join.hpp"
#include "ops/keyed_input.hpp"
#include "ops/merged_runs.hpp"
#include "ops/spill.hpp"
#include "ops/stack.hpp"

namespace riffle {
namespace {

// A step starts on two hopes: that each input is already in order, and that no key is ambiguous.
// When one fails, it starts over knowing better.
class StepRunner {
 public:
  StepRunner(const StepJob& job, StepReport& report)
      : job_(job),
        step_(job.step),
        workspace_(job.workspace),
        report_(report),
        keys_(job.step, job.plan, job.tables, job.readings),
        needsSorting_(job.tables.size()) {
    for (size_t input = 0; input < job.tables.size(); ++input) {
      places_.push_back(job.tables[input]->place());
      stacked_.push_back(
          {.table = job.tables[input], .label = job.recipe.nameOf(step_.inputs[input])});
    }
    report.inputs.resize(job.tables.size());
  }

  Task run() {
    if (step_.operation == Operation::Union) {
      co_await unite();
    } else {
      co_await keys_.decideTypes(report_.notices);
      report_.keyTypes = keys_.types();
      while (!isDone_) co_await attempt();
    }
    job_.output.finish();
    report_.rowsOut = job_.output.rowCount();
    std::ranges::move(noticesFor(step_, report_, places_), std::back_inserter(report_.notices));
  }

 private:
  [[nodiscard]] bool isPromised(size_t input) const {
    const size_t node = step_.inputs[input];
    return job_.recipe.isInput(node) && job_.recipe.inputs[node].isSorted;
  }

  Task unite() {
    workspace_.activity = {.stage = Stage::Writing};
    job_.output.begin();
    Stack stack(stacked_, job_.plan.layout, job_.output, workspace_);
    co_await stack.unite();
    noteCounts(stack);
  }

  Task attempt() {
    workspace_.activity = {.stage = Stage::Reading};
    std::vector<KeyedInput> inputs;
    inputs.reserve(job_.tables.size());
    for (size_t input = 0; input < job_.tables.size(); ++input) {
      inputs.push_back(
          {.table = *job_.tables[input],
           .encoder = keys_.encoderFor(input),
           .position = input,
           .isTrusted = job_.trace != nullptr && job_.trace->isUnchecked && isPromised(input),
           .isPromised = isPromised(input)});
    }

    std::optional<size_t> ambiguousKey;
    try {
      if (job_.trace != nullptr) beginTrace(inputs);
      co_await sortAndCombine(inputs);
      noteInputs(inputs);
      isDone_ = true;
    } catch (const NeedsSorting& unsorted) {
      giveUpOnStreaming(unsorted.position);
    } catch (const ReadingNeeded& needed) {
      ambiguousKey = needed.key;
    } catch (const ReadingsConflict& conflict) {
      throw Error(readingsConflict(step_, keys_.types()[conflict.key], conflict));
    } catch (const BrokenPromise& broken) {
      if (job_.trace != nullptr) {
        job_.trace->add(
            {.kind = Trace::Move::Kind::Disorder, .input = broken.position, .line = broken.line});
      }
      throw Error(brokenPromise(step_, job_.recipe.inputs[step_.inputs[broken.position]],
                                inputs[broken.position].encoder, broken));
    } catch (const RepeatedKey& repeat) {
      throw Error(repeatedKey(step_, places_[repeat.side], repeat));
    } catch (const RunawayJoin&) {
      throw Error(runawayJoin(step_, tally_));
    }
    if (ambiguousKey) {
      const bool hasPromise = std::ranges::any_of(inputs, &KeyedInput::isPromised);
      co_await keys_.settle(*ambiguousKey, hasPromise, report_.notices);
    }
  }

  void beginTrace(const std::vector<KeyedInput>& inputs) {
    job_.trace->begin(job_.output);
    for (const KeyedInput& input : inputs)
      job_.trace->addInput(input.table, keys_.encoderFor(input.position));
  }

  // Each other input could disappoint as late, so from now on only promised ones are streamed.
  void giveUpOnStreaming(size_t input) {
    for (size_t other = 0; other < needsSorting_.size(); ++other) {
      if (other == input || !isPromised(other)) needsSorting_[other] = true;
    }
  }

  Task sortAndCombine(std::vector<KeyedInput>& inputs) {
    std::vector<SortedRuns> runs(inputs.size());
    Sorter sorter(workspace_);
    for (KeyedInput& input : inputs) {
      if (!needsSorting_[input.position]) needsSorting_[input.position] = !startsInOrder(input, workspace_.budget);
      co_await pause();
    }
    workspace_.activity = {.stage = Stage::Reading};
    for (KeyedInput& input : inputs) {
      if (needsSorting_[input.position]) {
        co_await loadAndSort(input, sorter, runs[input.position], workspace_);
      } else {
        runs[input.position].push_back(streamInOrder(input, inputs.size(), workspace_));
      }
    }
    co_await (step_.operation == Operation::Join ? joinRuns(inputs, runs) : mergeRuns(runs));
  }

  Task joinRuns(std::vector<KeyedInput>& inputs, std::vector<SortedRuns>& runs) {
    JoinJob job{.options = step_.join,
                .layout = job_.plan.layout,
                .encoders = {&inputs[kLeft].encoder, &inputs[kRight].encoder},
                .mayHoldText = keys_.mayHoldText(),
                .runs = {std::move(runs[kLeft]), std::move(runs[kRight])},
                .trace = job_.trace};
    co_await join(job, job_.output, tally_, workspace_);
    for (const size_t side : {kLeft, kRight}) {
      const SideCounts& counts = tally_.sides[side];
      report_.inputs[side].counts = {
          .rows = counts.rows, .duplicates = counts.duplicates, .emptyKeys = counts.emptyKeys};
    }
    report_.join = std::move(tally_);
  }

  Task mergeRuns(std::vector<SortedRuns>& runsOfEach) {
    SortedRuns runs;
    for (SortedRuns& some : runsOfEach) std::ranges::move(some, std::back_inserter(runs));
    co_await narrowRuns(runs, workspace_.budget.mergeBytes, workspace_);
    workspace_.activity.stage = Stage::Writing;
    job_.output.begin();
    Stack stack(stacked_, job_.plan.layout, job_.output, workspace_);
    co_await stack.merge(
        openMerged(runs, workspace_),
        {.distinct = step_.distinct, .emptyKeysMatch = step_.emptyKeysMatch, .trace = job_.trace});
    noteCounts(stack);
  }

  void noteCounts(const Stack& stack) {
    for (size_t i = 0; i < report_.inputs.size(); ++i) report_.inputs[i].counts = stack.counts()[i];
  }

  void noteInputs(const std::vector<KeyedInput>& inputs) {
    for (const KeyedInput& input : inputs) {
      StepInputReport& report = report_.inputs[input.position];
      report.wasInOrder = input.wasInOrder;
      for (size_t key = 0; key < input.encoder.keys().size(); ++key) {
        report.misfits.push_back(input.encoder.misfits(key));
      }
    }
  }

  const StepJob& job_;
  const Step& step_;
  Workspace& workspace_;
  StepReport& report_;
  StepKeys keys_;
  std::vector<bool> needsSorting_;
  std::vector<std::string> places_;
  std::vector<StackedInput> stacked_;
  JoinTally tally_;
  bool isDone_ = false;
};

}  // namespace

Task runStep(StepJob job, StepReport& report) {
  StepRunner runner(job, report);
  co_await runner.run();
}

}  // namespace riffle
