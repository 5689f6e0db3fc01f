#include "flow/ssis/port.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace riffle::ssis {
namespace {

constexpr int64_t kIgnoreCase = 1;
constexpr int64_t kIgnoreAccents = 2;
constexpr int64_t kIgnoreSymbols = 4;

// A number, or names such as "IgnoreCase, IgnoreSymbols".
int64_t comparisonFlagsIn(std::string_view text) {
  constexpr int64_t kIgnoreKanaOrWidth = 65'536;
  return numberOf(text) | (text.contains("Case") ? kIgnoreCase : 0) |
         (text.contains("NonSpace") ? kIgnoreAccents : 0) |
         (text.contains("Symbols") ? kIgnoreSymbols : 0) |
         (text.contains("Kana") || text.contains("Width") ? kIgnoreKanaOrWidth : 0);
}

std::string_view keyTypeOf(std::string_view dataType) {
  constexpr std::array<std::string_view, 13> kNumbers{
      "i1", "i2", "i4", "i8", "ui1", "ui2", "ui4", "ui8", "r4", "r8", "cy", "decimal", "numeric"};
  if (std::ranges::contains(kNumbers, dataType)) return "number";
  const bool isDate =
      dataType == "date" || dataType == "dbDate" || dataType.starts_with("dbTimeStamp");
  return isDate ? "date" : "text";
}

}  // namespace

Field Field::ofOutputColumn(Element column) {
  const std::string name = textIn(column, "name");
  return {.lineage = textIn(column, "lineageId"),
          .name = name,
          .alias = name,
          .dataType = textIn(column, "dataType"),
          .sortPosition = numberIn(column, "sortKeyPosition"),
          .comparisonFlags = comparisonFlagsIn(textIn(column, "comparisonFlags"))};
}

std::optional<Field> Port::find(Element inputColumn) const {
  const std::string lineage = textIn(inputColumn, "lineageId");
  const auto found = std::ranges::find(fields, lineage, &Field::lineage);
  if (found == fields.end() && !isStandIn) return std::nullopt;
  const std::string name = textIn(inputColumn, "cachedName");
  Field field = found != fields.end() ? *found
                                      : Field{.lineage = lineage,
                                              .name = name,
                                              .alias = name,
                                              .dataType = textIn(inputColumn, "cachedDataType")};
  if (const int64_t position = numberIn(inputColumn, "cachedSortKeyPosition"))
    field.sortPosition = position;
  field.comparisonFlags |= comparisonFlagsIn(textIn(inputColumn, "cachedComparisonFlags"));
  return field;
}

JsonObject keyOf(const std::vector<Field>& fields, const Component& component, Notes& notes) {
  const Field& first = fields.front();
  std::vector<std::string> names;
  std::vector<std::string> dateOrders;
  for (const Field& field : fields) {
    names.push_back(field.name);
    dateOrders.emplace_back(field.hasMonthFirst ? R"("mdy")" : "null");
  }
  JsonObject key;
  if (std::ranges::count(names, first.name) == std::ssize(names)) {
    key.text("column", first.name);
  } else {
    key.texts("column", names);
  }
  const std::string_view type = keyTypeOf(first.dataType);
  key.text("as", type);
  if (first.sortPosition < 0) key.flag("descending", true);
  if (type == "date" && std::ranges::any_of(fields, &Field::hasMonthFirst))
    key.list("dateOrder", dateOrders);
  if (type != "text") return key;

  notes.differs(component,
                "In a text key, hyphens and apostrophes count in the order, and spaces around the "
                "value do not.");
  std::vector<std::string> ignored;
  if ((first.comparisonFlags & kIgnoreCase) != 0) ignored.emplace_back("case");
  if ((first.comparisonFlags & kIgnoreAccents) != 0) ignored.emplace_back("accents");
  if ((first.comparisonFlags & kIgnoreSymbols) != 0)
    ignored.insert(ignored.end(), {"spaces", "punctuation"});
  if (!ignored.empty()) key.texts("ignore", ignored);
  if ((first.comparisonFlags & ~(kIgnoreCase | kIgnoreAccents | kIgnoreSymbols)) != 0) {
    notes.unsupported(&component, fmt::format("The key {} has a comparison flag for kana, width or "
                                              "punctuation as symbols, which is not supported.",
                                              inQuotes(first.alias)));
  }
  return key;
}

}  // namespace riffle::ssis
