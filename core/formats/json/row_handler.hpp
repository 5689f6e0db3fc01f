#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <rapidjson/reader.h>

#include "formats/json/json_text.hpp"
#include "formats/typed/row_store.hpp"

namespace riffle::json {

// Makes a row of each JSON object that RapidJSON reads to it, and a column of each field name.
class RowHandler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, RowHandler> {
 public:
  RowHandler(typed::RowStore& rows, std::vector<std::string>& names) : rows_(rows), names_(names) {}

  // Stores the object that was just read. Throws Error if it has a field twice.
  void endRow(uint64_t line);

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON fixes these names.
  bool Null() { return add(Kind::Null, {}); }
  bool Bool(bool value) { return add(Kind::Boolean, value ? "true" : "false"); }
  bool RawNumber(const char* text, unsigned size, bool /*isCopy*/);
  bool String(const char* text, unsigned size, bool /*isCopy*/) {
    return add(Kind::Text, {text, size});
  }
  bool Key(const char* text, unsigned size, bool /*isCopy*/);
  bool StartObject() { return open('{'); }
  bool StartArray() { return open('['); }
  bool EndObject(unsigned /*count*/) { return close('}'); }
  bool EndArray(unsigned /*count*/) { return close(']'); }
  // NOLINTEND(readability-identifier-naming)

 private:
  struct Field {
    size_t column;
    Kind kind = Kind::Null;
    size_t start;  // In `values_`.
    size_t end = 0;
  };

  bool add(Kind kind, std::string_view text);
  bool open(char bracket);
  bool close(char bracket);
  size_t columnOf(std::string_view name);

  typed::RowStore& rows_;
  std::vector<std::string>& names_;
  std::unordered_map<std::string, size_t> columns_;
  bool isInRow_ = false;
  std::vector<Field> fields_;
  ByteBuffer values_;
  JsonText nested_{values_};
};

}  // namespace riffle::json
