#include "flow/key_guess.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "base/diagnostic.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "table/fields.hpp"

namespace riffle {
namespace {

// "Customer ID" and "customer_id" are both "customerid".
std::string bareName(std::string_view name) {
  std::string bare = unicode::foldName(name);
  std::erase_if(bare,
                [](char byte) { return isAscii(byte) && !isDigit(byte) && !isAsciiLetter(byte); });
  return bare;
}

bool isGenericKeyName(std::string_view bare) {
  return bare == "id" || bare == "key" || bare == "code" || bare == "no" || bare == "number";
}

// "customer" or "customer_id" points to the "id" of "customers".
bool pointsTo(const ColumnProfile& from, const ColumnProfile& to) {
  std::string subject = bareName(from.name);
  const std::string target = bareName(to.name);
  if (!isGenericKeyName(target)) return false;
  if (subject.ends_with(target)) subject.resize(subject.size() - target.size());
  if (subject.ends_with('y')) subject.pop_back();
  return subject.size() > 2 && bareName(to.owner).contains(subject);
}

double nameLikeness(const ColumnProfile& a, const ColumnProfile& b) {
  if (pointsTo(a, b) || pointsTo(b, a)) return 1;
  const std::string first = bareName(a.name);
  const std::string second = bareName(b.name);
  if (first == second) {
    // Two unrelated tables often each have an "id".
    if (isGenericKeyName(first) || first.starts_with("column")) return 0.6;
    return first.ends_with("id") || first.ends_with("code") || first.ends_with("key") ? 1.1 : 0.9;
  }
  const bool isPart = std::min(first.size(), second.size()) > 1 &&
                      (first.contains(second) || second.contains(first));
  return isPart ? 0.4 : 0;
}

size_t sharedValues(const ColumnProfile& a, const ColumnProfile& b) {
  size_t shared = 0;
  for (auto first = a.values.begin(), second = b.values.begin();
       first != a.values.end() && second != b.values.end();) {
    const std::strong_ordering order = *first <=> *second;
    shared += order == 0 ? 1 : 0;
    if (order <= 0) ++first;
    if (order >= 0) ++second;
  }
  return shared;
}

double ratio(size_t part, size_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

double score(const ColumnProfile& a, const ColumnProfile& b) {
  const double likeness = nameLikeness(a, b);
  double overlap = ratio(sharedValues(a, b), std::min(a.values.size(), b.values.size()));
  // The first rows of two large files share few values even when the files share all.
  if (overlap > 0 && !(a.isWhole && b.isWhole)) overlap = std::max(overlap, 0.5);
  if (likeness < 0.5 && overlap < 0.5) return 0;
  // Short numbers, such as quantities, overlap with any id by chance.
  const auto isShortNumber = [](const std::string& value) {
    return value.size() <= 3 && std::ranges::all_of(value, isDigit);
  };
  if (likeness == 0 && std::ranges::all_of(a.values, isShortNumber)) overlap /= 2;
  const double uniqueness =
      std::max(ratio(a.values.size(), a.filledRows), ratio(b.values.size(), b.filledRows));
  return (likeness + overlap) * (0.2 + uniqueness * uniqueness);
}

std::string reasonFor(const ColumnProfile& left, const ColumnProfile& right) {
  std::string reason =
      bareName(left.name) == bareName(right.name)
          ? fmt::format("Both {} and {} have {}", left.owner, right.owner, inQuotes(left.name))
          : fmt::format("{} in {} goes with {} in {}", inQuotes(left.name), left.owner,
                        inQuotes(right.name), right.owner);
  if (sharedValues(left, right) > 0) reason += ", their values overlap";
  if (left.isUnique() || right.isUnique()) {
    const ColumnProfile& unique = right.isUnique() ? right : left;
    reason +=
        fmt::format(", and it {} unique in {}", unique.isWhole ? "is" : "looks", unique.owner);
  }
  return reason + ".";
}

}  // namespace

TableProfile profileOf(Table& table, const std::string& owner) {
  constexpr size_t kMostCells = 20'000;
  constexpr size_t kLongestValue = 100;
  TableProfile profile;
  for (const Column& column : table.schema())
    profile.push_back({.name = column.name, .owner = owner});
  if (profile.empty()) return profile;

  size_t rowsLeft = std::clamp<size_t>(kMostCells / profile.size(), 20, 5'000);
  const std::unique_ptr<RowStream> rows = table.open();
  try {
    for (RowBatch batch; rowsLeft > 0 && rows->next(batch);) {
      batch.resize(std::min(batch.size(), rowsLeft));
      rowsLeft -= batch.size();
      for (const Row& row : batch) {
        const std::vector<std::string> values = valuesOf(row.text, profile.size());
        for (size_t i = 0; i < values.size(); ++i) {
          std::string value =
              unicode::foldName(std::string_view(values[i]).substr(0, kLongestValue));
          if (!value.empty()) profile[i].values.push_back(std::move(value));
        }
      }
    }
  } catch (const Error&) {
    rowsLeft = 0;
  }
  for (ColumnProfile& column : profile) {
    column.isWhole = rowsLeft > 0;
    column.filledRows = column.values.size();
    std::ranges::sort(column.values);
    column.values.erase(std::ranges::unique(column.values).begin(), column.values.end());
  }
  return profile;
}

std::optional<KeyGuess> guessJoinKeys(const TableProfile& left, const TableProfile& right) {
  constexpr size_t kMostColumnsTried = 100;
  constexpr size_t kMostGuessedKeys = 4;
  constexpr double kConvincing = 0.25;
  std::optional<KeyGuess::Pair> best;
  double bestScore = kConvincing;
  std::vector<KeyGuess::Pair> namesakes;
  for (size_t l = 0; l < std::min(left.size(), kMostColumnsTried); ++l) {
    for (size_t r = 0; r < std::min(right.size(), kMostColumnsTried); ++r) {
      const double pairScore = score(left[l], right[r]);
      if (pairScore > bestScore) {
        bestScore = pairScore;
        best = {.left = l, .right = r};
      }
      if (bareName(left[l].name) == bareName(right[r].name) &&
          sharedValues(left[l], right[r]) > 0) {
        namesakes.push_back({.left = l, .right = r});
      }
    }
  }
  if (!best) return std::nullopt;

  // No one column identifies a row, but "country" and "year" together may.
  const bool isEnough = left[best->left].isUnique() || right[best->right].isUnique();
  if (isEnough || namesakes.size() < 2 || namesakes.size() > kMostGuessedKeys) {
    return KeyGuess{.keys = {*best}, .reason = reasonFor(left[best->left], right[best->right])};
  }
  std::vector<std::string> names;
  names.reserve(namesakes.size());
  for (const KeyGuess::Pair pair : namesakes) names.push_back(left[pair.left].name);
  return KeyGuess{
      .keys = namesakes,
      .reason = fmt::format("Both {} and {} have {}, and no one of them is unique.",
                            left[best->left].owner, right[best->right].owner, listed(names))};
}

}  // namespace riffle
