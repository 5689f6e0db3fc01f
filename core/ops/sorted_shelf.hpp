#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/input_table.hpp"
#include "keys/key_encoder.hpp"
#include "ops/record.hpp"

namespace riffle {

// A step's input after sorting, with all that was learned from reading it.
struct SortedInput {
  // Two inputs sort alike if these are equal.
  struct Label {
    std::string rows;  // Names the table's rows.
    std::vector<KeyColumn> keys;
    size_t position;

    bool operator==(const Label&) const = default;
  };

  Label label;
  bool servesLaterRuns = false;  // Otherwise it goes when its step ends.
  SortedRuns runs;
  uint64_t rowCount = 0;
  bool wasInOrder = false;
  std::vector<Misfits> misfits;
  std::optional<InputTable::Findings> findings;  // Of a file.
};

// The input's runs. It is in use for as long as any of them lives.
SortedRuns borrowRuns(const std::shared_ptr<SortedInput>& input);

// Keeps sorted inputs, for a step that starts over and for a run with another join type or other
// columns. They count against the budget of each sort, and those not in use make way for it.
class SortedShelf {
 public:
  // Null if there is none.
  std::shared_ptr<SortedInput> find(const SortedInput::Label& label);
  void add(std::shared_ptr<SortedInput> input);

  void beginRun();
  void endStep();

  // Drops the inputs that this run has not asked for.
  void dropStale();

  // Drops inputs that are not in use, until those that are left hold at most this much memory.
  void shrinkIdleTo(size_t bytes);

 private:
  struct Entry {
    std::shared_ptr<SortedInput> input;
    bool isStale = false;
  };

  std::vector<Entry> entries_;
};

}  // namespace riffle
