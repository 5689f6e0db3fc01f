#include "ops/record_maker.hpp"

#include <algorithm>
#include <utility>

namespace riffle {
namespace {

class MadeRecords final : public RecordStream {
 public:
  MadeRecords(std::unique_ptr<RecordMaker> maker, Crew& crew)
      : maker_(std::move(maker)), worksAhead_(crew.helpers() > 0), errand_(crew) {
    if (worksAhead_) startBlock();
  }

  bool next(RecordBatch& batch) override {
    batch.clear();
    while (batch.empty() && !isFinished_) {
      if (!worksAhead_) startBlock();
      errand_.finish();
      isFinished_ = !hasMore_;
      std::swap(inUse_, worksAhead_ ? ready_ : making_);
      if (worksAhead_ && !isFinished_) startBlock();
      batch.resize(inUse_.starts.size());
      std::ranges::transform(inUse_.starts, batch.begin(),
                             [this](uint32_t start) { return &inUse_.at(start); });
    }
    return !batch.empty();
  }

 private:
  void startBlock() {
    maker_->fetch();
    errand_.start([this] {
      making_.clear();
      hasMore_ = maker_->make(making_);
      if (!worksAhead_) return;
      ready_.clear();
      ready_.add(making_);
    });
  }

  std::unique_ptr<RecordMaker> maker_;
  bool worksAhead_;
  RecordBlock making_;  // The maker's own. With no helpers, it is swapped into use as it is.
  RecordBlock ready_;   // A copy of that, for the other thread.
  RecordBlock inUse_;
  bool hasMore_ = true;
  bool isFinished_ = false;
  Errand errand_;
};

}  // namespace

std::unique_ptr<RecordStream> streamOf(std::unique_ptr<RecordMaker> maker, Crew& crew) {
  return std::make_unique<MadeRecords>(std::move(maker), crew);
}

}  // namespace riffle
