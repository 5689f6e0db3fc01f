#include "keys/key_encoder.hpp"

#include <algorithm>
#include <utility>

#include "base/unicode.hpp"
#include "keys/date.hpp"

namespace riffle {
namespace {

// Every value's first byte lies between these two, whichever its direction.
constexpr char kEmptyFirst = 0;
constexpr char kEmptyLast = static_cast<char>(0xFF);
// After every number and date.
constexpr char kMisfit = static_cast<char>(0xFE);
// Above the labels of descending tie-breaks, below those of ascending ones.
constexpr char kEndOfKey = static_cast<char>(0x80);

void invertFrom(size_t start, ByteBuffer& bytes) {
  for (char& byte : std::span(bytes.data(), bytes.size()).subspan(start)) {
    byte = static_cast<char>(~byte);
  }
}

size_t commasToFind(const std::vector<KeyColumn>& keys) {
  size_t commas = 0;
  for (const KeyColumn& key : keys) commas = std::max(commas, key.column + 1);
  return commas;
}

}  // namespace

std::string_view keyValue(std::string_view value, const KeyOptions& options) {
  if (options.type != KeyType::Bytes) value = unicode::trim(value);
  for (const std::string& spelling : options.emptyValues) {
    if (value == spelling) return {};
  }
  return value;
}

KeyEncoder::KeyEncoder(const Table& table, std::vector<KeyColumn> keys)
    : table_(&table), keys_(std::move(keys)), split_(table.schema().size(), commasToFind(keys_)) {
  for (const KeyColumn& key : keys_) {
    parts_.push_back({.text = {key.options.ignored, key.options.type == KeyType::Natural}});
  }
}

KeyEncoder::Encoded KeyEncoder::append(const Row& row, ByteBuffer& out) {
  split_.assign(row.text);
  const size_t keyStart = out.size();
  Encoded encoded;
  bool hasTies = false;
  for (size_t key = 0; key < keys_.size(); ++key) {
    const KeyOptions& options = keys_[key].options;
    const std::string_view value =
        keyValue(valueOf(split_.field(keys_[key].column), unquoted_), options);
    const size_t start = out.size();
    if (value.empty() || !appendValue(key, value, row.line, out)) {
      out.append(options.emptyLast || options.descending ? kEmptyLast : kEmptyFirst);
      encoded.hasEmptyPart = true;
    } else if (options.descending) {
      invertFrom(start, out);
    }
    for (const std::string& tie : parts_[key].ties) hasTies |= !tie.empty();
  }
  encoded.primarySize = out.size() - keyStart;
  if (hasTies) appendTieBreaks(out);
  out.append(kEndOfKey);
  return encoded;
}

bool KeyEncoder::appendValue(size_t key, std::string_view value, uint64_t line, ByteBuffer& out) {
  Part& part = parts_[key];
  const KeyType type = keys_[key].options.type;
  if (type == KeyType::Bytes) {
    appendBytesKey(value, out);
    return true;
  }
  if (type == KeyType::Text || type == KeyType::Natural)
    return part.text.append(value, out, part.ties);
  if (appendTyped(key, value, line, out)) return true;

  out.append(kMisfit);
  if (!part.text.append(value, out, part.ties)) {
    out.truncate(out.size() - 1);
    return false;
  }
  if (part.misfits.count++ == 0) {
    part.misfits.firstLine = line;
    part.misfits.firstValue = value;
  }
  return true;
}

bool KeyEncoder::appendTyped(size_t key, std::string_view value, uint64_t line, ByteBuffer& out) {
  const KeyColumn& column = keys_[key];
  if (column.options.type == KeyType::Date) {
    const std::optional<Date> date = parseDate(value, column.reading);
    if (!date || !accepts(key, date->evidence, value, line)) return false;
    appendDateKey(*date, out);
    return true;
  }
  const std::optional<Number> number = numbers_.parse(value, column.reading);
  if (!number || !accepts(key, number->evidence, value, line)) return false;
  appendNumberKey(*number, out);
  if (column.keepsSpelling && !number->isPlain) parts_[key].ties[kSpelling] = value;
  return true;
}

bool KeyEncoder::accepts(size_t key, Evidence evidence, std::string_view value, uint64_t line) {
  const KeyColumn& column = keys_[key];
  if (column.reading == Reading::Unsettled) {
    if (evidence.isAmbiguous) throw ReadingNeeded{key};
    return true;
  }
  const bool isContrary =
      evidence.onlyReading != Reading::Unsettled && evidence.onlyReading != column.reading;
  if (column.isReadingGiven) return !isContrary;

  Part& part = parts_[key];
  part.sawAmbiguous |= evidence.isAmbiguous;
  part.sawContrary |= isContrary || column.reading == Reading::Mixed;
  if (part.sawAmbiguous && part.sawContrary) {
    throw ReadingsConflict{
        .key = key, .place = table_->place(), .line = line, .value = std::string(value)};
  }
  return true;
}

// Only the tie-breaks that say something are written, each behind a two-byte label. Ascending
// labels fall from 0xFFFF, so a key that has one sorts after a key that lacks it. Inverted, for a
// descending key, they rise from 0 and it sorts before.
void KeyEncoder::appendTieBreaks(ByteBuffer& out) {
  uint32_t label = 0xFFFF;
  for (size_t level = 0; level < kTieBreakCount; ++level) {
    for (size_t key = 0; key < keys_.size(); ++key, --label) {
      std::string& tie = parts_[key].ties[level];
      if (tie.empty()) continue;
      const size_t start = out.size();
      char* to = out.prepare(tie.size() + 3);
      *to++ = static_cast<char>(label >> 8);
      *to++ = static_cast<char>(label);
      for (const char byte : tie) *to++ = byte;
      *to++ = 0;
      out.commit(to);
      if (keys_[key].options.descending) invertFrom(start, out);
      tie.clear();
    }
  }
}

std::string KeyEncoder::describe(std::string_view row) const {
  constexpr size_t kLongestValue = 200;
  SplitRow split = split_;
  split.assign(row);
  ByteBuffer scratch;
  std::string description;
  for (const KeyColumn& key : keys_) {
    if (&key != keys_.data()) description += ", ";
    description += valueOf(split.field(key.column), scratch).substr(0, kLongestValue);
  }
  return description;
}

void KeyEncoder::forgetMisfits() {
  for (Part& part : parts_) part.misfits = {};
}

}  // namespace riffle
