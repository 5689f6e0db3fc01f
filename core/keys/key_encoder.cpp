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
    : table_(&table),
      keys_(std::move(keys)),
      split_(table.schema().size(), commasToFind(keys_)),
      describedSplit_(split_) {
  for (const KeyColumn& key : keys_) {
    parts_.push_back({.text = {key.options.ignored, key.options.type == KeyType::Natural}});
  }
}

KeyEncoder::Encoded KeyEncoder::append(const Row& row, ByteBuffer& out) {
  split_.assign(row.text);
  const size_t keyStart = out.size();
  Encoded encoded;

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
  }
  encoded.primarySize = out.size() - keyStart;
  if (hasTies_) appendTieBreaks(out);
  out.append(kEndOfKey);
  return encoded;
}

inline bool KeyEncoder::appendValue(size_t key, std::string_view value, uint64_t line,
                                    ByteBuffer& out) {
  switch (keys_[key].options.type) {
    case KeyType::Number:
      return appendNumber(key, value, line, out) ||
             appendMisfit(key, inRegisters(value), line, out);
    case KeyType::Date:
      return appendDate(key, value, line, out) || appendMisfit(key, inRegisters(value), line, out);
    case KeyType::Bytes: appendBytesKey(inRegisters(value), out); return true;
    default: return appendText(key, value, out);
  }
}

inline bool KeyEncoder::appendText(size_t key, std::string_view value, ByteBuffer& out) {
  Part& part = parts_[key];
  const bool hasLetters = part.text.append(value, out, part.ties);
  for (const std::string& tie : part.ties) hasTies_ |= !tie.empty();
  return hasLetters;
}

bool KeyEncoder::appendMisfit(size_t key, std::string_view value, uint64_t line, ByteBuffer& out) {
  Part& part = parts_[key];
  out.append(kMisfit);
  if (!appendText(key, value, out)) {
    out.truncate(out.size() - 1);
    return false;
  }
  if (part.misfits.count++ == 0) {
    part.misfits.firstLine = line;
    part.misfits.firstValue = value;
  }
  return true;
}

inline bool KeyEncoder::appendDate(size_t key, std::string_view value, uint64_t line,
                                   ByteBuffer& out) {
  const std::optional<Date> date = parseDate(value, keys_[key].reading);
  if (!date || !accepts(key, date->evidence, value, line)) return false;
  appendDateKey(*date, out);
  return true;
}

inline bool KeyEncoder::appendNumber(size_t key, std::string_view value, uint64_t line,
                                     ByteBuffer& out) {
  const size_t start = out.size();
  const ShortNumber found = appendShortNumberKey(value, out);
  if (found == ShortNumber::Whole) return true;
  if (found == ShortNumber::None) return appendAnyNumber(key, inRegisters(value), line, out);
  if (!accepts(key, {.onlyReading = Reading::DecimalPoint}, value, line)) {
    out.truncate(start);
    return false;
  }
  if (value.back() == '0') noteSpelling(key, value);
  return true;
}

bool KeyEncoder::appendAnyNumber(size_t key, std::string_view value, uint64_t line,
                                 ByteBuffer& out) {
  const std::optional<Number> number = numbers_.parse(value, keys_[key].reading);
  if (!number || !accepts(key, number->evidence, value, line)) return false;
  appendNumberKey(*number, out);
  if (!number->isPlain) noteSpelling(key, value);
  return true;
}

void KeyEncoder::noteSpelling(size_t key, std::string_view value) {
  if (!keys_[key].keepsSpelling) return;
  parts_[key].ties[kSpelling] = value;
  hasTies_ = true;
}

inline bool KeyEncoder::accepts(size_t key, Evidence evidence, std::string_view value,
                                uint64_t line) {
  if (keys_[key].reading != Reading::Unsettled)
    return fitsReading(key, evidence, inRegisters(value), line);
  if (evidence.isAmbiguous) throw ReadingNeeded{key};
  return true;
}

bool KeyEncoder::fitsReading(size_t key, Evidence evidence, std::string_view value, uint64_t line) {
  const KeyColumn& column = keys_[key];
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
  hasTies_ = false;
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
  ByteBuffer description;
  describe(row, description);
  return std::string(description.view());
}

void KeyEncoder::describe(std::string_view row, ByteBuffer& out) const {
  constexpr size_t kLongestValue = 200;
  describedSplit_.assign(row);
  for (const KeyColumn& key : keys_) {
    if (&key != keys_.data()) out.append(", ");
    out.appendPadded(
        valueOf(describedSplit_.field(key.column), describedValue_).substr(0, kLongestValue));
  }
}

std::vector<Misfits> KeyEncoder::misfits() const {
  std::vector<Misfits> misfits;
  misfits.reserve(parts_.size());
  for (const Part& part : parts_) misfits.push_back(part.misfits);
  return misfits;
}

void KeyEncoder::forgetMisfits() {
  for (Part& part : parts_) part.misfits = {};
}

}  // namespace riffle
