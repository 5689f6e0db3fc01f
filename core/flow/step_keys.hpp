#pragma once

#include <span>
#include <vector>

#include "base/task.hpp"
#include "flow/plan.hpp"
#include "flow/readings.hpp"
#include "flow/recipe.hpp"
#include "keys/key_encoder.hpp"
#include "keys/key_sample.hpp"

namespace riffle {

// Adds the first values of a table's key columns to a sample for each key.
Task sampleInput(Table& table, std::span<const Key> keys, std::span<const size_t> columns,
                 std::span<KeySample> samples);

// Works out how a step's keys compare: what `auto` means, and each input's readings.
class StepKeys {
 public:
  // `tables` has one for each of the step's inputs.
  StepKeys(const Step& step, const StepPlan& plan, std::span<Table* const> tables,
           Readings& readings);

  // Samples the inputs. Await it before anything else.
  Task decideTypes(std::vector<Diagnostic>& notices);

  // Answers a ReadingNeeded. Encoders made before must then be made again.
  Task settle(size_t key, bool hasPromisedInput, std::vector<Diagnostic>& notices);

  [[nodiscard]] KeyEncoder encoderFor(size_t input) const;
  [[nodiscard]] const std::vector<KeyType>& types() const { return types_; }
  [[nodiscard]] const std::vector<bool>& mayHoldText() const { return mayHoldText_; }

 private:
  [[nodiscard]] const std::vector<Origin>& originsOf(size_t input, size_t key) const;
  // They have no spelling, so all inputs then match by value.
  [[nodiscard]] bool hasRealNumbers(size_t key) const;
  [[nodiscard]] Reading givenReading(size_t input, size_t key) const;

  const Step& step_;
  const StepPlan& plan_;
  std::span<Table* const> tables_;
  Readings& readings_;
  std::vector<KeyType> types_;
  std::vector<bool> mayHoldText_;
  std::vector<bool> isSettled_;
};

}  // namespace riffle
