#include "base/diagnostic.hpp"

#include <algorithm>
#include <cstddef>

#include <fmt/format.h>

#include "base/utf8.hpp"

namespace riffle {
namespace {

// Counts letters added, dropped, replaced or swapped with a neighbour, whatever their case.
size_t editDistance(std::string_view from, std::string_view to) {
  const auto same = [&](size_t i, size_t j) {
    return asciiLower(from[i - 1]) == asciiLower(to[j - 1]);
  };
  std::vector cost(from.size() + 1, std::vector<size_t>(to.size() + 1));
  for (size_t i = 0; i <= from.size(); ++i) {
    for (size_t j = 0; j <= to.size(); ++j) {
      size_t& best = cost[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min(
          {cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
        best = std::min(best, cost[i - 2][j - 2] + 1);
    }
  }
  return cost.back().back();
}

}  // namespace

std::string Diagnostic::message() const {
  std::string text = place;
  if (line != 0) text += fmt::format(", {} {}", isRowNumber ? "row" : "line", line);
  if (!text.empty()) text += ": ";
  text += cause;
  if (!remedy.empty()) text += " " + remedy;
  return text;
}

std::string grouped(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

std::string counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string byteSize(uint64_t bytes) {
  if (bytes >= 1U << 20) return fmt::format("{} MiB", grouped(bytes >> 20));
  return counted(bytes, "byte");
}

std::string inQuotes(std::string_view text) {
  constexpr size_t kMostBytes = 60;
  std::string quoted = "\"";
  while (!text.empty() && quoted.size() <= kMostBytes) {
    const char32_t letter = popCodePoint(text);
    if (letter == '\n') {
      quoted += "\\n";
    } else if (letter == '\t') {
      quoted += "\\t";
    } else if (letter < 0x20 || (letter >= 0x7F && letter < 0xA0)) {
      quoted += fmt::format("\\x{:02X}", static_cast<unsigned>(letter));
    } else {
      appendCodePoint(quoted, letter);
    }
  }
  return quoted + (text.empty() ? "\"" : "…\"");
}

std::string listed(std::span<const std::string> names, std::string_view conjunction) {
  constexpr size_t kMostNames = 12;
  const size_t shown = std::min(names.size(), kMostNames);
  std::string list;
  for (size_t i = 0; i < shown; ++i) {
    if (i > 0) list += i + 1 == names.size() ? fmt::format(" {} ", conjunction) : ", ";
    list += inQuotes(names[i]);
  }
  if (shown < names.size()) list += fmt::format(" and {} more", grouped(names.size() - shown));
  return list;
}

std::optional<std::string> closestName(std::string_view misspelled,
                                       std::span<const std::string> candidates) {
  constexpr size_t kLongestCompared = 64;
  misspelled = misspelled.substr(0, kLongestCompared);
  std::optional<std::string> closest;
  size_t toBeat = (misspelled.size() + 2) / 3 + 1;  // About one slip in three letters.
  for (const std::string& candidate : candidates) {
    const size_t distance =
        editDistance(misspelled, std::string_view(candidate).substr(0, kLongestCompared));
    if (distance < toBeat) {
      toBeat = distance;
      closest = candidate;
    }
  }
  return closest;
}

}  // namespace riffle
