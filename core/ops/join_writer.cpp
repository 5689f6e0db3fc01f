#include "ops/join_writer.hpp"

#include <algorithm>
#include <bit>

#include "ops/merged_runs.hpp"
#include "ops/sorter.hpp"
#include "ops/spill.hpp"

namespace riffle {
namespace {

std::vector<CellSource> cellsFor(const Layout& layout, JoinSide side) {
  std::vector<CellSource> cells;
  for (const OutputColumn& column : layout.columns) {
    CellSource& cell = cells.emplace_back();
    if (side != JoinSide::Right) cell.first = column.from[kLeft];
    const bool usesRight = side == JoinSide::Right || (side == JoinSide::Both && !column.isJoinKey);
    if (usesRight) cell.second = column.from[kRight];
  }
  if (layout.labelColumn) {
    cells.push_back({.constant = std::string(kJoinSideNames[static_cast<size_t>(side)])});
  }
  return cells;
}

}  // namespace

JoinWriter::JoinWriter(const Layout& layout, std::array<size_t, 2> columnCounts,
                       bool keepsLeftOrder, csv::StoredTable& output, Workspace& workspace)
    : output_(output),
      workspace_(workspace),
      unordered_(keepsLeftOrder ? std::make_unique<RecordFile>(workspace.space(), workspace.budget)
                                : nullptr) {
  for (const JoinSide side : {JoinSide::Left, JoinSide::Right, JoinSide::Both}) {
    projections_.emplace_back(cellsFor(layout, side), columnCounts);
  }
  for (const size_t side : {kLeft, kRight}) {
    size_t commas = 0;
    for (const Projection& projection : projections_) {
      commas = std::max(commas, projection.commasNeeded(side));
    }
    splits_.emplace_back(columnCounts[side], commas);
  }
}

// The key is the left row's line. Rows without one follow, by the right row's line.
void JoinWriter::writeUnordered(JoinSide side) {
  constexpr uint64_t kAfterLeftRows = uint64_t{1} << 63;
  const uint64_t position =
      side == JoinSide::Right ? kAfterLeftRows + lines_[kRight] : lines_[kLeft];
  const auto key = std::bit_cast<std::array<char, sizeof position>>(std::byteswap(position));
  const auto tag = static_cast<size_t>(side);

  record_.clear();
  record_.commit(record_.prepare(sizeof(Record)) + sizeof(Record));
  record_.append({key.data(), key.size()});
  projections_[tag].append(splits_[kLeft], splits_[kRight], record_);
  *reinterpret_cast<Record*>(record_.data()) = {
      .keySize = key.size(),
      .primarySize = key.size(),
      .textSize = static_cast<uint32_t>(record_.size() - sizeof(Record) - key.size()),
      .tag = tag};
  unordered_->append(Record::at(record_.data()));
}

Task JoinWriter::finish(SortedShelf& shelf) {
  if (!unordered_) co_return;
  unordered_->finish();
  SortedRuns runs;
  Sorter sorter(workspace_, shelf);
  RecordBatch batch;
  for (const std::unique_ptr<RecordStream> records = unordered_->open(); records->next(batch);) {
    for (const Record* record : batch) sorter.unsorted().add(*record);
    if (sorter.isFull()) co_await sorter.endRun(runs);
    co_await pause();
  }
  unordered_.reset();
  co_await sorter.endInput(runs);
  co_await narrowRuns(runs, workspace_.budget.mergeBytes, workspace_);

  workspace_.activity.stage = Stage::Writing;
  for (const std::unique_ptr<RecordStream> records = openMerged(runs, workspace_);
       records->next(batch);) {
    for (const Record* record : batch) output_.write(record->text(), record->tag);
    co_await pause();
  }
}

}  // namespace riffle
