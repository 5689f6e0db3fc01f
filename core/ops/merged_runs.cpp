#include "ops/merged_runs.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "ops/loser_tree.hpp"
#include "ops/record_maker.hpp"

namespace riffle {
namespace {

using Streams = std::vector<std::unique_ptr<RecordStream>>;

// Copies a merge's records, since another core fetches one block faster than scattered rows.
class MergedBlocks final : public RecordMaker {
 public:
  MergedBlocks(std::unique_ptr<RecordStream> merged, size_t blockBytes)
      : merged_(std::move(merged)), blockBytes_(blockBytes) {}

  Next make(RecordBlock& block) override {
    while (block.bytes.size() < blockBytes_) {
      if (at_ == batch_.size()) {
        at_ = 0;
        if (!merged_->next(batch_)) return Next::Nothing;
      }
      block.add(*batch_[at_++]);
    }
    return Next::Make;
  }

 private:
  std::unique_ptr<RecordStream> merged_;
  size_t blockBytes_;
  RecordBatch batch_;
  size_t at_ = 0;
};

}  // namespace

std::unique_ptr<RecordStream> openMerged(std::span<const std::shared_ptr<SortedRun>> runs,
                                         Workspace& workspace) {
  const Budget& budget = workspace.budget;
  constexpr ptrdiff_t kFewestWorthAThread = 3;
  Streams streams;
  for (auto run = runs.begin(); run != runs.end();) {
    const auto end = std::ranges::find_if_not(run, runs.end(), &SortedRun::isInMemory);
    if (end - run < kFewestWorthAThread || workspace.crew.helpers() == 0) {
      streams.push_back((*run++)->open());
      continue;
    }
    Streams inMemory;
    for (; run != end; ++run) inMemory.push_back((*run)->open());
    auto blocks = std::make_unique<MergedBlocks>(
        mergeStreams(std::move(inMemory), budget.batchRows()), budget.chunkBytes / 4 + 1);
    streams.push_back(streamOf(std::move(blocks), 2 * budget.errandBytes, workspace.crew));
  }
  return mergeStreams(std::move(streams), budget.batchRows());
}

}  // namespace riffle
