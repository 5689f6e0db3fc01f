#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/csv/stored_table.hpp"
#include "keys/key_encoder.hpp"

namespace riffle {

// What a small merge or join does, move by move, for the page to play back.
class Trace {
 public:
  static constexpr size_t kMostInputRows = 200;
  static constexpr uint64_t kMostOutputRows = 1000;

  struct InputRow {
    uint64_t line;
    std::vector<std::string> values;
    std::string key;
    std::string encodedKey;
  };

  struct Move {
    enum class Kind : uint8_t {
      Compare,   // A join compares the rows at its two cursors.
      Advance,   // The cursor of `input` leaves the row on `line`.
      Disorder,  // The order check fails at that row.
    };

    Kind kind;
    size_t input = 0;
    uint64_t line = 0;
    int order = 0;          // Of the left key against the right. An input that has ended is last.
    bool canMatch = false;  // False for an empty key, by default.
    uint64_t rowsOut = 0;   // So far.
  };

  // Takes "sorted" on trust, as SSIS does. That loses rows, so it is only ever for show.
  bool isUnchecked = false;

  // Starts over, for a step that writes to `output`.
  void begin(const csv::StoredTable& output);

  // Call it for each of the step's inputs. Throws Error if there are too many rows.
  void addInput(Table& table, KeyEncoder encoder);

  // Throws Error if the output has too many rows.
  [[gnu::cold]] void add(Move move);
  [[gnu::cold, gnu::noinline]] void advance(size_t input, uint64_t line) {
    add({.kind = Move::Kind::Advance, .input = input, .line = line});
  }

  // For each input, in the order of its file.
  [[nodiscard]] const std::vector<std::vector<InputRow>>& inputs() const { return inputs_; }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }

 private:
  const csv::StoredTable* output_ = nullptr;
  std::vector<std::vector<InputRow>> inputs_;
  std::vector<Move> moves_;
};

}  // namespace riffle
