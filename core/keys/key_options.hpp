#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace riffle {

enum class KeyType : uint8_t { Auto, Text, Natural, Number, Date, Bytes };

// As a recipe spells them, in the order of the enumeration.
constexpr std::array<std::string_view, 6> kKeyTypeNames{"auto",   "text", "natural",
                                                        "number", "date", "bytes"};

struct Ignored {
  bool letterCase = false;
  bool accents = false;
  bool spaces = false;
  bool punctuation = false;

  [[nodiscard]] bool any() const { return letterCase || accents || spaces || punctuation; }
  bool operator==(const Ignored&) const = default;

  Ignored operator|(Ignored other) const {
    return {.letterCase = letterCase || other.letterCase,
            .accents = accents || other.accents,
            .spaces = spaces || other.spaces,
            .punctuation = punctuation || other.punctuation};
  }
};

// As a recipe spells them.
constexpr std::array<std::pair<std::string_view, bool Ignored::*>, 4> kIgnoredNames{{
    {"case", &Ignored::letterCase},
    {"accents", &Ignored::accents},
    {"spaces", &Ignored::spaces},
    {"punctuation", &Ignored::punctuation},
}};

// How to read a value that could mean two things: 01/02/2024, or 1.200.
enum class Reading : uint8_t {
  Unsettled,
  DayFirst,
  MonthFirst,
  DecimalPoint,
  DecimalComma,
  Mixed,  // The column holds values from sources that are read differently.
};

// What a value's spelling says about the reading of its column.
struct Evidence {
  Reading onlyReading = Reading::Unsettled;  // Set if the other reading cannot read the value.
  bool isAmbiguous = false;                  // Each reading gives another value.
};

// What a key's options are for every input.
struct KeyOptions {
  KeyType type = KeyType::Auto;
  bool descending = false;
  bool emptyLast = false;
  Ignored ignored;
  std::vector<std::string> emptyValues;

  bool operator==(const KeyOptions&) const = default;
};

}  // namespace riffle
