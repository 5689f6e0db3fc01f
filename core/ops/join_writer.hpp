#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/task.hpp"
#include "formats/csv/stored_table.hpp"
#include "ops/join_options.hpp"
#include "ops/layout.hpp"
#include "ops/record.hpp"
#include "ops/record_file.hpp"
#include "ops/sorted_shelf.hpp"
#include "table/projection.hpp"

namespace riffle {

// Puts a join's rows together. Call `select` for each record that a row is made of, then `write`.
class JoinWriter {
 public:
  JoinWriter(const Layout& layout, std::array<size_t, 2> columnCounts, bool keepsLeftOrder,
             csv::StoredTable& output, Workspace& workspace);

  // The record must live until the last `write` that uses it.
  void select(size_t side, const Record& record) {
    splits_[side].assign(record.text());
    lines_[side] = record.line;
  }

  void write(JoinSide side) {
    if (unordered_) [[unlikely]] {
      writeUnordered(side);
    } else {
      const auto tag = static_cast<csv::RowTag>(side);
      output_.write(projections_[tag], splits_[kLeft], splits_[kRight], tag);
    }
  }

  // With "order": "left", rows wait in Scratch until this sorts them back. Let go of the join's
  // own runs first, so that the shelf can drop them if this needs their memory.
  Task finish(SortedShelf& shelf);

 private:
  void writeUnordered(JoinSide side);

  csv::StoredTable& output_;
  Workspace& workspace_;
  std::vector<Projection> projections_;  // For each JoinSide.
  std::vector<SplitRow> splits_;
  std::array<uint64_t, 2> lines_{};
  std::unique_ptr<RecordFile> unordered_;
  ByteBuffer record_;
};

}  // namespace riffle
