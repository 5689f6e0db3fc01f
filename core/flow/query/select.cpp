#include "flow/query/select.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace riffle::query {
namespace {

bool isOfOneType(Kinds kinds) {
  return std::ranges::any_of(std::array<Kinds, 6>{kNumberKinds,
                                                  kDateKinds,
                                                  {Kind::Untyped, Kind::Text, Kind::Json},
                                                  {Kind::Boolean},
                                                  {Kind::Time},
                                                  {Kind::Binary}},
                             [kinds](Kinds family) { return kinds.isWithin(family); });
}

}  // namespace

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts)
    text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

std::string indented(std::string_view text) {
  std::string result = "  ";

  for (const char byte : text) {
    result += byte;
    if (byte == '\n') result += "  ";
  }
  return result;
}

std::string selectList(const std::vector<std::string>& items) {
  constexpr size_t kLongestLine = 72;
  const std::string line = joined(items, ", ");
  return line.size() <= kLongestLine ? "SELECT " + line : "SELECT\n  " + joined(items, ",\n  ");
}

std::string orderBy(const std::vector<std::string>& terms) {
  return (terms.size() > 1 ? "\nORDER BY\n  " : "\nORDER BY ") + joined(terms, ",\n  ");
}

std::string named(const std::string& expression, const std::string& name) {
  const bool hasName = expression == name || expression == "l." + name || expression == "r." + name;
  return hasName ? expression : expression + " AS " + name;
}

std::string helperName(std::string stem, const SelectJob& job) {
  const auto has = [&](const Relation& relation) {
    return std::ranges::any_of(*relation.schema, [&](const Column& column) {
      return unicode::foldName(column.name) == stem;
    });
  };
  while (has(job.output) || std::ranges::any_of(job.inputs, has)) stem += '_';
  return job.dialect.name(stem);
}

std::string valueFor(const SelectJob& job, size_t column, size_t input, std::string_view prefix) {
  const std::optional<uint16_t> from = job.plan.layout.columns[column].from[input];
  if (!from) return "NULL";
  const std::string value = std::string(prefix) + job.inputs[input].columns[*from];
  return isOfOneType(job.plan.schema[column].kinds) ? value : job.dialect.asText(value);
}

}  // namespace riffle::query
