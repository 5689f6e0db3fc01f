#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "keys/key_options.hpp"
#include "keys/number.hpp"

namespace riffle {

// Decides what `auto` means for a key, from values pooled over all of a step's inputs.
class KeySample {
 public:
  static constexpr size_t kValuesPerInput = 10'000;

  // Takes a trimmed value that is not empty.
  void add(std::string_view value);

  // Date or Number if more than half of the values are such, else Text.
  [[nodiscard]] KeyType type() const;

  // Whether some of the values are neither numbers nor dates.
  [[nodiscard]] bool hasText() const { return numbers_ + dates_ < values_; }

  // The first value that may be a code rather than a date, if most of the dates are such.
  [[nodiscard]] std::string possibleCode() const { return 2 * codes_ > dates_ ? firstCode_ : ""; }

 private:
  NumberParser parser_;
  size_t values_ = 0;
  size_t numbers_ = 0;
  size_t dates_ = 0;
  size_t codes_ = 0;
  std::string firstCode_;
};

}  // namespace riffle
