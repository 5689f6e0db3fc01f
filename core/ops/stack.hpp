#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "formats/csv/stored_table.hpp"
#include "ops/layout.hpp"
#include "ops/record.hpp"
#include "ops/trace.hpp"
#include "table/projection.hpp"

// The operations that put rows below one another: union, and merge, of which sort is the case
// of one input.
namespace riffle {

struct StackedInput {
  Table* table;
  std::string label;  // For the layout's label column.
};

struct StackCounts {
  uint64_t rows = 0;
  uint64_t duplicates = 0;
  uint64_t emptyKeys = 0;
};

struct MergeOptions {
  bool distinct = false;
  bool emptyKeysMatch = false;
  Trace* trace = nullptr;
};

class Stack {
 public:
  Stack(std::span<const StackedInput> inputs, const Layout& layout, csv::StoredTable& output,
        Workspace& workspace);

  // Writes input after input.
  Task unite();

  // Writes the inputs' records, which arrive in key order.
  Task merge(std::unique_ptr<RecordStream> records, MergeOptions options);

  // For each input.
  [[nodiscard]] const std::vector<StackCounts>& counts() const { return counts_; }

 private:
  struct Shape {
    Projection projection;
    SplitRow split;
    bool isUnchanged;
  };

  void write(size_t input, std::string_view row);
  void mergeBatch(const RecordBatch& batch, MergeOptions options);

  std::span<const StackedInput> inputs_;
  csv::StoredTable& output_;
  Workspace& workspace_;
  std::vector<Shape> shapes_;
  std::vector<StackCounts> counts_;
  HeldRecord previous_;
};

}  // namespace riffle
