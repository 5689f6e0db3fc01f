#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/json/json_text.hpp"

namespace riffle {

// Writes part of a recipe, with its fields in the order that they are given, for people to read.
class JsonObject {
 public:
  JsonObject& raw(std::string_view name, std::string_view json) {
    if (!fields_.empty()) fields_ += ',';
    fields_.append(json::quoted(name)).append(":").append(json);
    return *this;
  }

  JsonObject& text(std::string_view name, std::string_view value) {
    return raw(name, json::quoted(value));
  }
  JsonObject& flag(std::string_view name, bool value) {
    return raw(name, value ? "true" : "false");
  }

  // Each item is JSON.
  JsonObject& list(std::string_view name, const std::vector<std::string>& items) {
    std::string json = "[";
    for (const std::string& item : items) json.append(json.size() > 1 ? "," : "").append(item);
    return raw(name, json + "]");
  }

  JsonObject& texts(std::string_view name, std::vector<std::string> values) {
    for (std::string& value : values) value = json::quoted(value);
    return list(name, values);
  }

  // Precondition: both have fields.
  JsonObject& append(const JsonObject& more) {
    fields_ += "," + more.fields_;
    return *this;
  }

  [[nodiscard]] std::string json() const { return "{" + fields_ + "}"; }

 private:
  std::string fields_;
};

}  // namespace riffle
