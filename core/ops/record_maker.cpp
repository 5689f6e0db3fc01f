#include "ops/record_maker.hpp"

#include <array>
#include <utility>
#include <algorithm>

namespace riffle {
namespace {

class RecordsAhead final : public RecordStream {
 public:
  RecordsAhead(std::unique_ptr<RecordMaker> maker, Crew& crew)
      : maker_(std::move(maker)), errand_(crew) {
    startBlock();
  }

  bool next(RecordBatch& batch) override {
    batch.clear();
    while (batch.empty() && !isFinished_) {
      errand_.finish();
      const RecordBlock& made = blocks_[making_];
      isFinished_ = !hasMore_;
      if (!isFinished_) startBlock();
      batch.resize(made.starts.size());
      std::ranges::transform(made.starts, batch.begin(), [&](uint32_t at) { return &made.at(at); });
    }
    return !batch.empty();
  }

 private:
  void startBlock() {
    making_ = 1 - making_;
    blocks_[making_].bytes.clear();
    blocks_[making_].starts.clear();
    maker_->fetch();
    errand_.start([this] { hasMore_ = maker_->make(blocks_[making_]); });
  }

  std::unique_ptr<RecordMaker> maker_;
  std::array<RecordBlock, 2> blocks_;
  size_t making_ = 0;
  bool hasMore_ = true;
  bool isFinished_ = false;
  Errand errand_;
};

}  // namespace

std::unique_ptr<RecordStream> streamAhead(std::unique_ptr<RecordMaker> maker, Crew& crew) {
  return std::make_unique<RecordsAhead>(std::move(maker), crew);
}

}  // namespace riffle
