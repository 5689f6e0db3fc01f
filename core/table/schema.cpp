#include "table/schema.hpp"

#include <unordered_set>

#include <fmt/format.h>

#include "base/unicode.hpp"

namespace riffle {

void Column::draw(const Column& source) {
  for (const Origin origin : source.origins) {
    const auto place = std::ranges::lower_bound(origins, origin);
    if (place == origins.end() || *place != origin) origins.insert(place, origin);
  }
  kinds.add(source.kinds);
  hasMarkedText |= source.hasMarkedText;
}

std::vector<std::string> namesOf(const Schema& schema) {
  std::vector<std::string> names;
  names.reserve(schema.size());
  for (const Column& column : schema) names.push_back(column.name);
  return names;
}

ColumnFinder::ColumnFinder(const Schema& schema) {
  for (size_t i = 0; i < schema.size(); ++i) {
    exact_.emplace(schema[i].name, i);
    folded_.emplace(unicode::foldName(schema[i].name), i);
  }
}

std::optional<size_t> ColumnFinder::find(const std::string& name) const {
  if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
  const auto found = folded_.find(unicode::foldName(name));
  return found == folded_.end() ? std::nullopt : std::optional(found->second);
}

void makeNamesUnique(Schema& schema, NameClash clash) {
  const auto identity = [clash](const std::string& name) {
    return clash == NameClash::Exact ? name : unicode::foldName(name);
  };
  std::unordered_set<std::string> taken;
  for (const Column& column : schema) taken.insert(identity(column.name));

  std::unordered_map<std::string, size_t> lastSuffix;
  for (Column& column : schema) {
    auto [entry, isFirst] = lastSuffix.emplace(identity(column.name), 1);
    if (isFirst) continue;
    const std::string stem(unicode::trim(column.name));
    do {
      column.name = fmt::format("{}_{}", stem, ++entry->second);
    } while (!taken.insert(identity(column.name)).second);
  }
}

}  // namespace riffle
