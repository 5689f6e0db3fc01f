#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/task.hpp"
#include "flow/recipe.hpp"
#include "formats/input_table.hpp"
#include "keys/key_encoder.hpp"

namespace riffle {

// One key of one step, as far as its date order or decimal mark goes.
struct ReadingQuestion {
  const Step& step;
  size_t key;
  KeyType type;                 // Date or Number.
  std::vector<Origin> origins;  // Of the key's columns in all of the step's inputs.
  bool hasPromisedInput;
};

// Remembers, for the whole flow, how the dates and numbers of each input column are read.
class Readings {
 public:
  explicit Readings(const std::vector<std::unique_ptr<InputTable>>& files) : files_(files) {}

  // Notes what the recipe says, for later steps too.
  void give(std::span<const Origin> origins, KeyType type, Reading reading);

  // Reads ahead in the input files until each origin is settled, or falls back on the others.
  // Throws Error if dates stay in doubt and that would change the result.
  Task settle(ReadingQuestion question, std::vector<Diagnostic>& notices);

  // Sets the key's reading to what is known about its column's origins.
  void apply(std::span<const Origin> origins, KeyColumn& key) const;

  struct Survey {
    Reading reading = Reading::Unsettled;
    bool isGiven = false;
    bool isTyped = false;  // Real numbers, whose point says nothing of the other inputs.
    bool isDone = false;
    std::string firstAmbiguous;
    uint64_t firstAmbiguousLine = 0;
    std::string separators;  // Of its dates: each once, and 0 for other spellings.

    [[nodiscard]] bool isInDoubt() const {
      return reading == Reading::Unsettled && !firstAmbiguous.empty();
    }
  };
  using Surveys = std::map<std::pair<Origin, KeyType>, Survey>;

  // For a run that takes over from another.
  [[nodiscard]] const Surveys& surveys() const { return surveys_; }
  void adopt(const Surveys& surveys) { surveys_ = surveys; }

 private:
  Task survey(Origin origin, KeyType type);
  static void note(std::string_view value, uint64_t line, KeyType type, Survey& survey);
  void fallBack(const ReadingQuestion& question, std::vector<Diagnostic>& notices);
  void goByDelimiters(const ReadingQuestion& question, std::span<const Origin> inDoubt,
                      std::vector<Diagnostic>& notices);
  [[nodiscard]] Diagnostic doubtAbout(Origin origin, const ReadingQuestion& question) const;

  const std::vector<std::unique_ptr<InputTable>>& files_;
  Surveys surveys_;
};

// The error for a ReadingsConflict.
Diagnostic readingsConflict(const Step& step, KeyType type, const ReadingsConflict& conflict);

}  // namespace riffle
