#include "flow/json_reader.hpp"

#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "base/budget.hpp"
#include "base/diagnostic.hpp"
#include "base/utf8.hpp"

namespace riffle {

using Json = nlohmann::json;

namespace {

// Builds a document from RapidJSON's events. The engine has that parser anyway, for data files.
class DocumentBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, DocumentBuilder> {
 public:
  explicit DocumentBuilder(Json& document, const std::string& place)
      : slot_(&document), place_(place) {}

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON fixes these names.
  bool Null() { return add(nullptr); }
  bool Bool(bool value) { return add(value); }
  bool Int(int value) { return Int64(value); }
  bool Uint(unsigned value) { return Uint64(value); }
  bool Int64(int64_t value) { return add(value); }
  bool Uint64(uint64_t value) { return add(value); }
  bool Double(double value) { return add(value); }
  bool String(const char* text, unsigned size, bool /*isCopy*/) {
    return add(std::string(text, size));
  }
  bool StartObject() { return open(Json::value_t::object); }
  bool StartArray() { return open(Json::value_t::array); }
  bool EndObject(unsigned /*size*/) { return close(); }
  bool EndArray(unsigned /*size*/) { return close(); }

  bool Key(const char* text, unsigned size, bool /*isCopy*/) {
    const std::string field(text, size);
    if (open_.back()->contains(field)) {
      fail(fmt::format("The field {} is given twice in one object.", inQuotes(field)),
           "Remove one of them.");
    }
    slot_ = &(*open_.back())[field];
    return true;
  }
  // NOLINTEND(readability-identifier-naming)

  [[noreturn]] void fail(std::string cause, std::string remedy, uint64_t line = 0) const {
    throw Error({.code = "bad-recipe",
                 .cause = std::move(cause),
                 .remedy = std::move(remedy),
                 .place = place_,
                 .line = line});
  }

 private:
  bool add(Json value) {
    if (!open_.empty() && open_.back()->is_array()) slot_ = &open_.back()->emplace_back();
    *slot_ = std::move(value);
    return true;
  }

  bool open(Json::value_t type) {
    if (open_.size() > kMostJsonDepth) {
      fail(fmt::format("The JSON nests deeper than the limit of {} levels.", kMostJsonDepth),
           "Check that this file is a recipe.");
    }
    add(type);
    open_.push_back(slot_);
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  Json* slot_;               // Where the latest value went, or where the next field's goes.
  std::vector<Json*> open_;  // The lists and objects around it.
  const std::string& place_;
};

}  // namespace

Json parseJson(std::string_view text, const std::string& place) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  Json document;
  DocumentBuilder builder(document, place);
  rapidjson::MemoryStream stream(text.data(), text.size());
  const rapidjson::ParseResult result =
      rapidjson::Reader().Parse<rapidjson::kParseValidateEncodingFlag>(stream, builder);
  if (!result.IsError()) return document;

  if (result.Code() == rapidjson::kParseErrorNumberTooBig) {
    builder.fail("The JSON holds a number that is too large.", "Correct it.");
  }
  const std::string_view before = text.substr(0, result.Offset());
  const std::string_view rest = text.substr(before.size());
  builder.fail(rest.empty() ? "This is not valid JSON: it ends too early."
                            : fmt::format("This is not valid JSON, at {}.",
                                          inQuotes(rest.substr(0, rest.find_first_of("\r\n", 1)))),
               "Look for a missing or surplus comma, quote or bracket.",
               1 + static_cast<uint64_t>(std::ranges::count(before, '\n')));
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

std::string JsonReader::json() const { return value_->dump(); }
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
