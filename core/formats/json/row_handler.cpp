#include "formats/json/row_handler.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/diagnostic.hpp"
#include "formats/typed/spelling.hpp"

namespace riffle::json {

bool RowHandler::RawNumber(const char* text, unsigned size, bool /*isCopy*/) {
  // Python writes NaN and Infinity, which are no plain numbers.
  const std::optional<typed::PlainNumber> number = typed::readNumber({text, size});
  return add(number ? number->kind() : Kind::Float, {text, size});
}

bool RowHandler::Key(const char* text, unsigned size, bool /*isCopy*/) {
  if (nested_.depth() > 0) {
    nested_.key({text, size});
  } else {
    fields_.push_back({.column = columnOf({text, size}), .start = values_.size()});
  }
  return true;
}

bool RowHandler::add(Kind kind, std::string_view text) {
  if (nested_.depth() > 0) {
    nested_.value(kind, text);
  } else {
    values_.append(text);
    fields_.back().kind = kind;
    fields_.back().end = values_.size();
  }
  return true;
}

bool RowHandler::open(char bracket) {
  if (std::exchange(isInRow_, true)) nested_.open(bracket);
  return true;
}

bool RowHandler::close(char bracket) {
  if (nested_.depth() == 0) return true;
  nested_.close(bracket);
  return nested_.depth() > 0 || add(Kind::Json, {});
}

size_t RowHandler::columnOf(std::string_view name) {
  // Most files have the same fields in the same order throughout.
  const size_t likely = fields_.empty() ? 0 : fields_.back().column + 1;
  if (likely < names_.size() && names_[likely] == name) return likely;
  const auto [entry, isNew] = columns_.try_emplace(std::string(name), names_.size());
  if (isNew) {
    rows_.declare(names_.size(), Kind::Null);
    names_.emplace_back(name);
  }
  return entry->second;
}

void RowHandler::endRow(uint64_t line) {
  if (!std::ranges::is_sorted(fields_, {}, &Field::column)) {
    std::ranges::sort(fields_, {}, &Field::column);
  }
  if (const auto twice = std::ranges::adjacent_find(fields_, {}, &Field::column);
      twice != fields_.end()) {
    throw Error(
        {.code = "repeated-field",
         .cause = fmt::format("An object has the field {} twice.", inQuotes(names_[twice->column])),
         .remedy = "Remove or rename one of them."});
  }
  rows_.beginRow();
  for (const Field& field : fields_) {
    rows_.add(field.column, field.kind,
              values_.view().substr(field.start, field.end - field.start));
  }
  rows_.endRow(line);
  isInRow_ = false;
  fields_.clear();
  values_.clear();
}

}  // namespace riffle::json
