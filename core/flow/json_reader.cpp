#include "flow/json_reader.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/budget.hpp"
#include "base/diagnostic.hpp"

namespace riffle {

using Json = nlohmann::json;

Json parseJson(std::string_view text, const std::string& place) {
  const auto fail = [&](std::string cause, std::string remedy, uint64_t line) {
    throw Error({.code = "bad-recipe",
                 .cause = std::move(cause),
                 .remedy = std::move(remedy),
                 .place = place,
                 .line = line});
  };
  std::vector<std::set<std::string>> fieldsSeen;
  const auto check = [&](int depth, Json::parse_event_t event, Json& value) {
    if (std::cmp_greater(depth, kMostJsonDepth)) {
      fail(fmt::format("The JSON nests deeper than the limit of {} levels.", kMostJsonDepth),
           "Check that this file is a recipe.", 0);
    }
    if (event == Json::parse_event_t::object_start) fieldsSeen.emplace_back();
    if (event == Json::parse_event_t::object_end) fieldsSeen.pop_back();
    if (event == Json::parse_event_t::key && !fieldsSeen.back().insert(value).second) {
      fail(fmt::format("The field {} is given twice in one object.",
                       inQuotes(value.get<std::string>())),
           "Remove one of them.", 0);
    }
    return true;
  };

  uint64_t line = 0;
  std::string_view before;
  try {
    return Json::parse(text, check);
  } catch (const Json::parse_error& error) {
    before = text.substr(0, std::max<size_t>(error.byte, 1) - 1);
    line = 1 + static_cast<uint64_t>(std::ranges::count(before, '\n'));
  } catch (const Json::exception&) {
    fail("The JSON holds a number that is too large.", "Correct it.", 0);
  }
  const std::string_view rest = text.substr(before.size());
  fail(rest.empty() ? "This is not valid JSON: it ends too early."
                    : fmt::format("This is not valid JSON, at {}.",
                                  inQuotes(rest.substr(0, rest.find_first_of("\r\n", 1)))),
       "Look for a missing or surplus comma, quote or bracket.", line);
  return {};
}

std::string suggestionFor(std::string_view misspelled, std::span<const std::string> choices) {
  if (const auto closest = closestName(misspelled, choices)) {
    return fmt::format("Did you mean {}?", inQuotes(*closest));
  }
  return choices.empty() ? "" : fmt::format("Choose from {}.", listed(choices));
}

void JsonReader::fail(const std::string& problem, const std::string& remedy) const {
  throw Error({.code = "bad-recipe",
               .cause = fmt::format("{} {}", path_.empty() ? "The document" : path_, problem),
               .remedy = remedy,
               .place = *place_});
}

void JsonReader::require(bool isMet, std::string_view expected) const {
  if (isMet) return;
  std::string shown =
      value_->is_structured() ? fmt::format("an {}", value_->type_name()) : value_->dump();
  if (value_->is_string()) shown = inQuotes(value_->get<std::string>());
  fail(fmt::format("is {}.", shown), fmt::format("It must be {}.", expected));
}

void JsonReader::allowOnly(std::span<const std::string_view> fields) const {
  require(value_->is_object(), "an object, in { }");
  for (const auto& [field, value] : value_->items()) {
    if (std::ranges::contains(fields, field)) continue;
    fail(fmt::format("has an unknown field, {}.", inQuotes(field)),
         suggestionFor(field, std::vector<std::string>(fields.begin(), fields.end())));
  }
}

std::optional<JsonReader> JsonReader::find(std::string_view field) const {
  require(value_->is_object(), "an object, in { }");
  const auto found = value_->find(field);
  if (found == value_->end() || found->is_null()) return std::nullopt;
  return JsonReader(*found, *place_, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", field));
}

JsonReader JsonReader::at(std::string_view field) const {
  std::optional<JsonReader> found = find(field);
  if (!found) fail(fmt::format("has no {} field.", inQuotes(field)), "Add it.");
  return *std::move(found);
}

bool JsonReader::isList() const { return value_->is_array(); }
bool JsonReader::isNull() const { return value_->is_null(); }

std::vector<JsonReader> JsonReader::items() const {
  require(isList(), "a list, in [ ]");
  std::vector<JsonReader> items;
  for (const Json& item : *value_) {
    items.emplace_back(item, *place_, fmt::format("{}[{}]", path_, items.size()));
  }
  return items;
}

std::string JsonReader::text() const {
  require(value_->is_string(), "text, in quotes");
  return value_->get<std::string>();
}

std::string JsonReader::nonEmptyText() const {
  require(!text().empty(), "text that is not empty");
  return text();
}

bool JsonReader::flag() const {
  require(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

uint64_t JsonReader::count() const {
  require(value_->is_number_unsigned(), "a whole number, 0 or more");
  return value_->get<uint64_t>();
}

size_t JsonReader::choice(std::span<const std::string_view> names) const {
  const std::string given = text();
  for (size_t i = 0; i < names.size(); ++i) {
    if (given == names[i]) return i;
  }
  fail(fmt::format("is {}, which is not a choice here.", inQuotes(given)),
       suggestionFor(given, std::vector<std::string>(names.begin(), names.end())));
}

}  // namespace riffle
