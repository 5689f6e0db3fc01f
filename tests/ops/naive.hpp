#pragma once

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include "base/utf8.hpp"
#include "support/flows.hpp"
#include "support/random.hpp"

// Random tables, and the plainest statement of how their rows order. Each has a text key "t", a
// number key "n", and a column that names the row.
namespace riffle::test {

using Line = std::vector<std::string>;

struct NaiveKeys {
  bool usesNumber;
  bool isTextDescending;
  bool isNumberDescending;
  bool emptyKeysMatch;

  static NaiveKeys random(Random& random) {
    return {random.oneIn(2), random.oneIn(3), random.oneIn(3), random.oneIn(3)};
  }

  [[nodiscard]] Json json() const {
    Json keys = Json::array({{{"column", "t"}, {"descending", isTextDescending}}});
    if (usesNumber)
      keys.push_back({{"column", "n"}, {"as", "number"}, {"descending", isNumberDescending}});
    return keys;
  }

  [[nodiscard]] std::weak_ordering compareValues(const Line& a, const Line& b) const {
    const auto lower = [](std::string text) {
      std::ranges::transform(text, text.begin(), asciiLower);
      return text;
    };
    const auto number = [](const std::string& text) {
      return text.empty() ? -1000 : std::stoi(text);
    };
    const auto byText = directed(lower(a[0]) <=> lower(b[0]), isTextDescending);
    if (byText != 0 || !usesNumber) return byText;
    return directed(number(a[1]) <=> number(b[1]), isNumberDescending);
  }

  // Lower case comes first, which is the reverse of ASCII.
  [[nodiscard]] std::weak_ordering compare(const Line& a, const Line& b) const {
    const std::weak_ordering order = compareValues(a, b);
    return order != 0 ? order : directed(b[0] <=> a[0], isTextDescending);
  }

  [[nodiscard]] bool match(const Line& a, const Line& b) const {
    const bool hasEmptyPart = a[0].empty() || (usesNumber && a[1].empty());
    return compare(a, b) == 0 && (emptyKeysMatch || !hasEmptyPart);
  }

  void sort(Cells& rows) const {
    std::ranges::stable_sort(rows,
                             [this](const Line& a, const Line& b) { return compare(a, b) < 0; });
  }

  static std::weak_ordering directed(std::weak_ordering order, bool isDescending) {
    return isDescending ? 0 <=> order : order;
  }
};

// Adds a file and its input to the recipe, and returns its rows. Some are sorted, or nearly so.
inline Cells addRandomInput(const std::string& name, const std::string& lastColumn, size_t mostRows,
                            const NaiveKeys& keys, Random& random, Files& files, Json& recipe) {
  Cells rows(random.below(mostRows));
  for (size_t i = 0; i < rows.size(); ++i) {
    const std::string text = random.text({"a", "A", "b", "commonprefixofsomelength"}, 2);
    const std::string number = random.pick({"", "-20", "3", "03", "10"});
    rows[i] = {text, number, fmt::format("{}{}{}", name, i, random.pick({"", ",\"\n"}))};
  }
  Json input{{"name", name}, {"file", name}};
  if (random.oneIn(2)) {
    std::ranges::stable_sort(
        rows, [&](const Line& a, const Line& b) { return keys.compareValues(a, b) < 0; });
    if (random.oneIn(2)) {
      input["sorted"] = true;
    } else if (random.oneIn(2) && !rows.empty()) {
      std::swap(rows[rows.size() / 2], rows.back());
    }
  }
  files[name] = "t,n," + lastColumn + "\n" + writeCsv(rows);
  recipe["inputs"].push_back(input);
  return rows;
}

inline Budget randomBudget(Random& random) {
  return random.oneIn(3) ? usualBudget() : tinyBudget(size_t{8} << random.below(9));
}

}  // namespace riffle::test
