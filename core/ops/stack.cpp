#include "ops/stack.hpp"

#include <utility>

namespace riffle {

Stack::Stack(std::span<const StackedInput> inputs, const Layout& layout, csv::StoredTable& output,
             Workspace& workspace)
    : inputs_(inputs), output_(output), workspace_(workspace), counts_(inputs.size()) {
  for (size_t input = 0; input < inputs.size(); ++input) {
    const size_t width = inputs[input].table->schema().size();
    bool isUnchanged = layout.columns.size() == width && !layout.labelColumn;
    std::vector<CellSource> cells;
    for (const OutputColumn& column : layout.columns) {
      isUnchanged = isUnchanged && column.from[input] == cells.size();
      cells.push_back({.first = column.from[input]});
    }
    if (layout.labelColumn) cells.push_back({.constant = inputs[input].label});
    Projection projection(cells, {width, 0});
    SplitRow split(width, projection.commasNeeded(0));
    shapes_.push_back({.projection = std::move(projection),
                       .split = std::move(split),
                       .isUnchanged = isUnchanged});
  }
}

inline void Stack::write(size_t input, std::string_view row) {
  Shape& shape = shapes_[input];
  const auto tag = static_cast<csv::RowTag>(input);
  if (shape.isUnchanged) {
    output_.write(row, tag);
  } else {
    shape.split.assign(row);
    output_.write(shape.projection, shape.split, shape.split, tag);
  }
}

Task Stack::unite() {
  for (size_t input = 0; input < inputs_.size(); ++input) {
    const std::unique_ptr<RowStream> rows = inputs_[input].table->open();
    for (RowBatch batch; rows->next(batch);) {
      for (const Row& row : batch) write(input, row.text);
      counts_[input].rows += batch.size();
      workspace_.activity.rowsUsed += batch.size();
      co_await pause();
    }
  }
}

Task Stack::merge(std::unique_ptr<RecordStream> records, MergeOptions options) {
  for (RecordBatch batch; records->next(batch);) {
    mergeBatch(batch, options);
    workspace_.activity.rowsUsed += batch.size();
    co_await pause();
  }
}

void Stack::mergeBatch(const RecordBatch& batch, MergeOptions options) {
  const Record* previous = previous_ ? &*previous_ : nullptr;
  for (const Record* record : batch) {
    StackCounts& counts = counts_[record->tag];
    ++counts.rows;
    counts.emptyKeys += record->hasEmptyKeyPart;
    const bool isDuplicate = options.distinct && previous != nullptr &&
                             (record->hasEmptyKeyPart == 0 || options.emptyKeysMatch) &&
                             equalPadded(record->key(), previous->key());
    if (isDuplicate) {
      ++counts.duplicates;
    } else {
      write(record->tag, record->text());
    }
    if (options.trace != nullptr) [[unlikely]]
      options.trace->advance(record->tag, record->line);
    previous = record;
  }
  if (options.distinct) previous_.assign(*batch.back());
}

}  // namespace riffle
