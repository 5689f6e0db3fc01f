#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "base/task.hpp"
#include "base/workspace.hpp"
#include "keys/key_encoder.hpp"
#include "ops/record.hpp"
#include "ops/sorter.hpp"
#include "table/table.hpp"

// The two ways to get a step's input in key order: stream it if it already is, or else sort it.
namespace riffle {

struct KeyedInput {
  Table& table;
  KeyEncoder encoder;
  size_t position;          // Among the step's inputs.
  bool isTrusted = false;   // Its order is not checked. See Trace::isUnchecked.
  bool isPromised = false;  // The recipe says "sorted": true.
  bool wasInOrder = true;   // Tie-breaks aside.
};

// Thrown by a streamed input that turns out to need sorting.
struct NeedsSorting {
  size_t position;
};

// Thrown when a promised input is out of order, with the two rows that show it.
struct BrokenPromise {
  size_t position;
  std::string earlierRow;
  std::string laterRow;
  uint64_t line;
};

// Most unsorted inputs show it in their first rows, before any work is wasted.
bool startsInOrder(KeyedInput& input, const Budget& budget);

// Reads the input in constant memory, checking the order of every row. The step has `inputCount`.
std::unique_ptr<SortedRun> streamInOrder(KeyedInput& input, size_t inputCount,
                                         Workspace& workspace);

// Reads all of the input into the sorter, and adds its runs to `runs`.
Task loadAndSort(KeyedInput& input, Sorter& sorter, SortedRuns& runs, Workspace& workspace);

}  // namespace riffle
