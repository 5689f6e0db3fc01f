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

  StepRunner(const StepRunner&) = delete;
  StepRunner& operator=(const StepRunner&) = delete;
  ~StepRunner() { job_.shelf.endStep(); }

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
      std::vector<SortedRuns> runs(inputs.size());
      co_await putInOrder(inputs, runs);
      co_await (step_.operation == Operation::Join ? joinRuns(inputs, runs) : mergeRuns(runs));
      noteStreamedInputs(inputs);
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

  // Each input is found on the shelf, streamed, or sorted.
  Task putInOrder(std::vector<KeyedInput>& inputs, std::vector<SortedRuns>& runs) {
    std::vector<std::shared_ptr<SortedInput>> sorted(inputs.size());
    Sorter sorter(workspace_, job_.shelf);
    for (KeyedInput& input : inputs) {
      const size_t at = input.position;
      sorted[at] = job_.shelf.find(labelOf(input));
      if (sorted[at]) sorter.track(sorted[at]->runs);
      needsSorting_[at] =
          needsSorting_[at] || sorted[at] || !startsInOrder(input, workspace_.budget);
      co_await pause();
    }
    workspace_.activity = {.stage = Stage::Reading};
    for (KeyedInput& input : inputs) {
      const size_t at = input.position;
      if (sorted[at]) {
        reuse(*sorted[at], at);
      } else if (needsSorting_[at]) {
        co_await sort(input, sorter, sorted[at]);
      } else {
        runs[at].push_back(streamInOrder(input, inputs.size(), workspace_));
      }
    }
    // Only now, since sorting one input can spill another.
    for (size_t at = 0; at < inputs.size(); ++at) {
      if (!sorted[at]) continue;
      runs[at] = borrowRuns(sorted[at]);
      report_.inputs[at].wasInOrder = sorted[at]->wasInOrder;
      report_.inputs[at].misfits = sorted[at]->misfits;
    }
  }

  [[nodiscard]] SortedInput::Label labelOf(const KeyedInput& input) const {
    return {.rows = job_.sources[input.position].label,
            .keys = input.encoder.keys(),
            .position = input.position};
  }

  Task sort(KeyedInput& input, Sorter& sorter, std::shared_ptr<SortedInput>& sorted) {
    const StepSource& source = job_.sources[input.position];
    // The keys have changed, so what was sorted by the old ones is unlikely to be wanted again.
    if (source.servesLaterRuns) job_.shelf.dropStale();
    sorted = std::make_shared<SortedInput>(labelOf(input), source.servesLaterRuns);
    const uint64_t rowsBefore = workspace_.activity.rowsRead;
    co_await loadAndSort(input, sorter, sorted->runs, workspace_);
    sorted->rowCount = workspace_.activity.rowsRead - rowsBefore;
    sorted->wasInOrder = input.wasInOrder;
    sorted->misfits = input.encoder.misfits();
    if (source.file != nullptr) sorted->findings = source.file->findings();
    job_.shelf.add(sorted);
  }

  void reuse(const SortedInput& sorted, size_t input) {
    if (sorted.findings) job_.sources[input].file->adopt(*sorted.findings);
    workspace_.activity.bytesRead += job_.tables[input]->byteSize();
    workspace_.activity.rowsRead += sorted.rowCount;
  }

  Task joinRuns(std::vector<KeyedInput>& inputs, std::vector<SortedRuns>& runs) {
    JoinJob job{.options = step_.join,
                .layout = job_.plan.layout,
                .encoders = {&inputs[kLeft].encoder, &inputs[kRight].encoder},
                .mayHoldText = keys_.mayHoldText(),
                .runs = {std::move(runs[kLeft]), std::move(runs[kRight])},
                .shelf = job_.shelf,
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

  void noteStreamedInputs(const std::vector<KeyedInput>& inputs) {
    for (const KeyedInput& input : inputs) {
      if (needsSorting_[input.position]) continue;
      report_.inputs[input.position].wasInOrder = true;
      report_.inputs[input.position].misfits = input.encoder.misfits();
    }
  }

  const StepJob& job_;
  const Step& step_;
  Workspace& workspace_;
  StepReport& report_;
  StepKeys keys_;
  std::vector<bool>
      needsSorting_;  // For each input: it is not streamed, but sorted now or earlier.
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
