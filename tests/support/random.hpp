#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>

namespace riffle::test {

// The same numbers for a seed on every platform, which the standard distributions do not promise.
class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) {}

  size_t below(size_t limit) { return engine_() % limit; }
  bool oneIn(size_t count) { return below(count) == 0; }

  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[below(choices.size())];
  }

  // Up to `most` of the pieces, end to end.
  std::string text(std::initializer_list<const char*> pieces, size_t most) {
    std::string text;
    for (size_t count = below(most + 1); count > 0; --count) text += pick(pieces);
    return text;
  }

 private:
  std::mt19937 engine_;
};

}  // namespace riffle::test
