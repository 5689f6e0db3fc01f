#include "ops/join.hpp"

#include <memory>
#include <optional>
#include <utility>

#include "ops/join_writer.hpp"
#include "ops/merged_runs.hpp"
#include "ops/record_file.hpp"
#include "ops/spill.hpp"

namespace riffle {
namespace {

constexpr uint64_t kRunawayRows = 10'000'000;
constexpr uint64_t kRunawayGrowth = 10;
// Well before that, the join stops writing and only counts, which is quick.
constexpr uint64_t kSuspectRows = 100'000;
constexpr uint64_t kSuspectGrowth = 4;

// One pass over both sides, key group by key group.
class MergeJoin {
 public:
  MergeJoin(JoinJob& job, JoinWriter& writer, JoinTally& tally, bool isGuarded,
            Workspace& workspace)
      : job_(job),
        options_(job.options),
        writer_(writer),
        tally_(tally),
        workspace_(workspace),
        cursors_{RecordCursor(openMerged(job.runs[kLeft], workspace)),
                 RecordCursor(openMerged(job.runs[kRight], workspace))},
        nearMisses_(job.encoders, job.mayHoldText, workspace.budget),
        isGuarded_(isGuarded),
        writes_{keeps(options_.type, JoinSide::Left), keeps(options_.type, JoinSide::Right),
                keeps(options_.type, JoinSide::Both)} {}

  Task run() {
    while (work()) {
      if (phase_ == Phase::PairWithLargeGroup) co_await pairWithLargeGroup();
      co_await pause();
    }
    tally_.nearMisses = nearMisses_.finish();
  }

  [[nodiscard]] bool stoppedWriting() const { return stoppedWriting_; }

 private:
  enum class Phase : uint8_t {
    Begin,
    PairOff,
    HoldRight,
    PairWithHeld,
    PairWithLargeGroup,
    Leftovers
  };

  // A right group of up to this many rows is paired with a left row without pausing.
  static constexpr uint64_t kSmallGroup = 1024;

  // Works until the quota is spent or a large group is due. Returns false at the end.
  bool work() {
    quota_ = static_cast<int64_t>(workspace_.budget.batchRows());
    while (quota_ > 0) {
      switch (phase_) {
        case Phase::Begin:
          if (!beginGroup()) return false;
          break;
        case Phase::PairOff: pairOff(); break;
        case Phase::HoldRight: holdRight(); break;
        case Phase::PairWithHeld: pairWithHeld(); break;
        case Phase::PairWithLargeGroup: return true;
        case Phase::Leftovers: writeLeftovers(); break;
      }
    }
    return true;
  }

  bool beginGroup() {
    const Record* left = cursors_[kLeft].current();
    const Record* right = cursors_[kRight].current();
    if (left == nullptr && right == nullptr) return false;
    std::strong_ordering order =
        left == nullptr ? std::strong_ordering::greater : std::strong_ordering::less;
    if (left != nullptr && right != nullptr) order = comparePadded(left->key(), right->key());
    isInGroup_ = {order <= 0, order >= 0};

    std::swap(group_, previous_);
    group_->first.assign(*cursors_[order <= 0 ? kLeft : kRight].current());
    group_->rows = {};
    group_->canMatch = group_->first->hasEmptyKeyPart == 0 || options_.emptyKeysMatch;
    if (job_.trace != nullptr) [[unlikely]]
      traceComparison(order);
    held_.clear();
    heldCount_ = 0;
    if (order != 0 || !group_->canMatch) {
      phase_ = Phase::Leftovers;
    } else {
      phase_ = options_.matches == Matches::Pair ? Phase::PairOff : Phase::HoldRight;
    }
    return true;
  }

  void traceComparison(std::strong_ordering order) const {
    job_.trace->add({.kind = Trace::Move::Kind::Compare,
                     .order = static_cast<int>(order > 0) - static_cast<int>(order < 0),
                     .canMatch = group_->canMatch});
  }

  [[gnu::always_inline]] void advance(size_t side) {
    RecordCursor& cursor = cursors_[side];
    if (job_.trace != nullptr) [[unlikely]]
      job_.trace->advance(side, cursor.current()->line);
    if (group_->rows[side]++ == 0) firstLines_[side] = cursor.current()->line;
    cursor.advance();
    --quota_;
    ++workspace_.activity.rowsUsed;
    const Record* next = cursor.current();
    isInGroup_[side] = next != nullptr && equalPadded(next->key(), group_->first->key());
    if (options_.expect && isInGroup_[side]) checkRepeat(side);
  }

  void checkRepeat(size_t side) const {
    if (!group_->canMatch || !options_.forbidsRepeats(side)) return;
    const Record& repeat = *cursors_[side].current();
    throw RepeatedKey{.side = side,
                      .key = job_.encoders[side]->describe(repeat.text()),
                      .firstLine = firstLines_[side],
                      .line = repeat.line};
  }

  [[nodiscard]] bool writes(JoinSide side) const { return writes_[static_cast<size_t>(side)]; }

  void pairOff() {
    while (isInGroup_[kLeft] && isInGroup_[kRight]) {
      for (const size_t side : {kLeft, kRight}) writer_.select(side, *cursors_[side].current());
      if (writes(JoinSide::Both)) writer_.write(JoinSide::Both);
      for (const size_t side : {kLeft, kRight}) advance(side);
      if (quota_ <= 0) return;
    }
    phase_ = Phase::Leftovers;
  }

  void holdRight() {
    for (; isInGroup_[kRight]; advance(kRight)) {
      if (quota_ <= 0) return;
      if (!writes(JoinSide::Both) || (options_.matches == Matches::First && heldCount_ > 0))
        continue;
      const Record& record = *cursors_[kRight].current();
      if (heldCount_++ > 0 && held_.size() + record.size() > workspace_.budget.groupBytes &&
          !overflow_) {
        overflow_ = std::make_unique<RecordFile>(workspace_.space(), workspace_.budget);
      }
      if (overflow_) {
        overflow_->append(record);
      } else {
        held_.appendPadded(record.bytes());
      }
    }
    if (overflow_) overflow_->finish();
    phase_ =
        overflow_ || heldCount_ > kSmallGroup ? Phase::PairWithLargeGroup : Phase::PairWithHeld;
  }

  void pairWithHeld() {
    // The usual case: the one right row is split once for all of its left rows.
    if (heldCount_ == 1) writer_.select(kRight, Record::at(held_.data()));
    for (; isInGroup_[kLeft]; advance(kLeft)) {
      if (quota_ <= 0) return;
      if (!selectLeft()) continue;
      if (heldCount_ == 1) {
        writer_.write(JoinSide::Both);
      } else {
        forEachRecord(held_.view(), [this](const Record& right) { pairWith(right); });
      }
    }
    phase_ = Phase::Leftovers;
  }

  Task pairWithLargeGroup() {
    for (RecordBatch batch; isInGroup_[kLeft]; advance(kLeft)) {
      if (isQuotaSpent()) co_await pause();
      if (!selectLeft()) continue;
      for (size_t at = 0; at < held_.size(); at += Record::at(held_.data() + at).size()) {
        pairWith(Record::at(held_.data() + at));
        if (isQuotaSpent()) co_await pause();
      }
      if (!overflow_) continue;
      for (const std::unique_ptr<RecordStream> records = overflow_->open(); records->next(batch);) {
        for (const Record* right : batch) pairWith(*right);
        co_await pause();
      }
    }
    overflow_.reset();
    phase_ = Phase::Leftovers;
  }

  bool isQuotaSpent() {
    if (quota_ > 0) return false;
    quota_ = static_cast<int64_t>(workspace_.budget.batchRows());
    return true;
  }

  // Returns whether the current left row is to be written with the held rows.
  bool selectLeft() {
    pairsWritten_ += heldCount_;
    if (isGuarded_ && pairsWritten_ > kSuspectRows &&
        pairsWritten_ > kSuspectGrowth * (tally_.rowsIn() + group_->rows[kLeft] + heldCount_))
        [[unlikely]] {
      workspace_.activity.stage = Stage::Counting;
      stoppedWriting_ = true;
      writes_ = {};
    }
    if (!writes(JoinSide::Both)) return false;
    writer_.select(kLeft, *cursors_[kLeft].current());
    return true;
  }

  void pairWith(const Record& right) {
    writer_.select(kRight, right);
    writer_.write(JoinSide::Both);
    --quota_;
  }

  void writeLeftovers() {
    for (const size_t side : {kLeft, kRight}) {
      for (; isInGroup_[side]; advance(side)) {
        if (quota_ <= 0) return;
        if (!writes_[side]) continue;
        writer_.select(side, *cursors_[side].current());
        writer_.write(static_cast<JoinSide>(side));
      }
    }
    tally_.add(*group_, options_.matches, job_.encoders);
    nearMisses_.add(*group_, *previous_);
    phase_ = Phase::Begin;
  }

  const JoinJob& job_;
  const JoinOptions options_;
  JoinWriter& writer_;
  JoinTally& tally_;
  Workspace& workspace_;
  std::array<RecordCursor, 2> cursors_;
  NearMissFinder nearMisses_;
  bool isGuarded_;
  bool stoppedWriting_ = false;
  std::array<bool, 3> writes_;  // For each JoinSide.
  uint64_t pairsWritten_ = 0;
  int64_t quota_ = 0;  // Rows left before the next pause.

  Phase phase_ = Phase::Begin;
  std::unique_ptr<KeyGroup> group_ = std::make_unique<KeyGroup>();
  std::unique_ptr<KeyGroup> previous_ = std::make_unique<KeyGroup>();
  std::array<bool, 2> isInGroup_{};  // Whether each cursor's record has the group's key.
  std::array<uint64_t, 2> firstLines_{};
  ByteBuffer held_;  // The group's right rows, and in `overflow_` those that do not fit.
  std::unique_ptr<RecordFile> overflow_;
  uint64_t heldCount_ = 0;
};

}  // namespace

Task join(JoinJob& job, csv::StoredTable& output, JoinTally& tally, Workspace& workspace) {
  for (SortedRuns& runs : job.runs) {
    co_await narrowRuns(runs, workspace.budget.mergeBytes / 2, workspace);
  }
  const std::array columnCounts{job.encoders[kLeft]->table().schema().size(),
                                job.encoders[kRight]->table().schema().size()};
  std::optional<JoinWriter> writer;
  for (bool isGuarded = !job.options.expect;; isGuarded = false) {
    workspace.activity.stage = Stage::Writing;
    workspace.activity.rowsUsed = 0;
    tally = {};
    output.begin();
    writer.emplace(job.layout, columnCounts, job.options.keepsLeftOrder, output, workspace);
    MergeJoin pass(job, *writer, tally, isGuarded, workspace);
    co_await pass.run();
    if (!pass.stoppedWriting()) break;
    const uint64_t rows = tally.rowsOut(job.options.type);
    if (rows > kRunawayRows && rows > kRunawayGrowth * tally.rowsIn()) throw RunawayJoin{};
  }
  job.runs = {};
  co_await writer->finish(job.shelf);
}

}  // namespace riffle
