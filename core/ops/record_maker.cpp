#include "ops/record_maker.hpp"

#include <algorithm>
#include <utility>

namespace riffle {
namespace {

class MadeRecords final : public RecordStream {
 public:
  MadeRecords(std::unique_ptr<RecordMaker> maker, size_t aheadBytes, Crew& crew)
      : maker_(std::move(maker)),
        aheadBytes_(aheadBytes),
        worksAhead_(crew.helpers() > 0),
        errand_(crew) {
    if (worksAhead_) startBlock();
  }

  bool next(RecordBatch& batch) override {
    batch.clear();
    while (batch.empty() && !isFinished_) {
      if (!worksAhead_) startBlock();
      errand_.finish();
      isFinished_ = next_ == RecordMaker::Next::Nothing;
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
      ready_.clear();
      do {
        making_.clear();
        next_ = maker_->make(making_);
        if (!worksAhead_) return;
        ready_.add(making_);
      } while (next_ == RecordMaker::Next::Make && ready_.bytes.size() < aheadBytes_);
    });
  }

  std::unique_ptr<RecordMaker> maker_;
  size_t aheadBytes_;
  bool worksAhead_;
  RecordBlock making_;  // The maker's own. With no helpers, it is swapped into use as it is.
  RecordBlock ready_;   // Copies of that, for the other thread.
  RecordBlock inUse_;
  RecordMaker::Next next_ = RecordMaker::Next::Fetch;
  bool isFinished_ = false;
  Errand errand_;
};

}  // namespace

std::unique_ptr<RecordStream> streamOf(std::unique_ptr<RecordMaker> maker, size_t aheadBytes,
                                       Crew& crew) {
  return std::make_unique<MadeRecords>(std::move(maker), aheadBytes, crew);
}

}  // namespace riffle
