#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace riffle {

// Throws Error, with the line, if the text is not JSON, repeats a field or nests too deeply.
nlohmann::json parseJson(std::string_view text, const std::string& place);

// A place in a JSON document that a person wrote. Asking it for what it does not hold throws an
// Error that says where it is and what was expected.
class JsonReader {
 public:
  JsonReader(const nlohmann::json& value, const std::string& place, std::string path = {})
      : value_(&value), place_(&place), path_(std::move(path)) {}

  [[noreturn]] void fail(const std::string& problem, const std::string& remedy) const;

  // Checks that this is an object with no field but these.
  void allowOnly(std::span<const std::string_view> fields) const;

  // A field that is null counts as absent.
  [[nodiscard]] std::optional<JsonReader> find(std::string_view field) const;
  [[nodiscard]] JsonReader at(std::string_view field) const;

  [[nodiscard]] std::string json() const;
  [[nodiscard]] bool isList() const;
  [[nodiscard]] bool isNull() const;
  [[nodiscard]] std::vector<JsonReader> items() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string nonEmptyText() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] uint64_t count() const;

  // The position of this text among `names`.
  [[nodiscard]] size_t choice(std::span<const std::string_view> names) const;

  [[nodiscard]] bool flagOr(std::string_view field, bool otherwise) const {
    const std::optional<JsonReader> found = find(field);
    return found ? found->flag() : otherwise;
  }

 private:
  void require(bool isMet, std::string_view expected) const;

  const nlohmann::json* value_;
  const std::string* place_;
  std::string path_;  // As a person would say it: steps[0].keys[1].as
};

// `Did you mean "id"?`, or else a list of the choices.
std::string suggestionFor(std::string_view misspelled, std::span<const std::string> choices);

}  // namespace riffle
