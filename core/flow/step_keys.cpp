#include "flow/step_keys.hpp"

#include <algorithm>

#include "flow/step_messages.hpp"
#include "keys/key_sample.hpp"

namespace riffle {
namespace {

bool needsSample(const Key& key) {
  return key.options.type == KeyType::Auto && !key.options.ignored.any();
}

}  // namespace

Task sampleInput(Table& table, std::span<const Key> keys, std::span<const size_t> columns,
                 std::span<KeySample> samples) {
  std::vector<size_t> wanted;
  for (const Key& key : keys) wanted.push_back(needsSample(key) ? KeySample::kValuesPerInput : 0);
  SplitRow split(table.schema().size(), std::ranges::max(columns) + 1);
  ByteBuffer unquoted;
  const std::unique_ptr<RowStream> rows = table.open();
  for (RowBatch batch; std::ranges::max(wanted) > 0 && rows->next(batch);) {
    for (const Row& row : batch) {
      split.assign(row.text);
      for (size_t key = 0; key < keys.size(); ++key) {
        if (wanted[key] == 0) continue;
        const std::string_view value =
            keyValue(valueOf(split.field(columns[key]), unquoted), keys[key].options);
        if (value.empty()) continue;
        samples[key].add(value);
        --wanted[key];
      }
    }
    co_await pause();
  }
}

StepKeys::StepKeys(const Step& step, const StepPlan& plan, std::span<Table* const> tables,
                   Readings& readings)
    : step_(step),
      plan_(plan),
      tables_(tables),
      readings_(readings),
      isSettled_(step.keys.size()) {}

Task StepKeys::decideTypes(std::vector<Diagnostic>& notices) {
  std::vector<KeySample> samples(step_.keys.size());
  for (size_t input = 0; input < tables_.size(); ++input) {
    if (plan_.keyColumns[input].empty()) continue;
    co_await sampleInput(*tables_[input], step_.keys, plan_.keyColumns[input], samples);
  }
  for (size_t key = 0; key < samples.size(); ++key) {
    const KeyType asked = step_.keys[key].options.type;
    const KeyType type = types_.emplace_back(asked == KeyType::Auto ? samples[key].type() : asked);
    if (const std::string code = samples[key].possibleCode();
        type == KeyType::Date && !code.empty()) {
      notices.push_back(datesOrCodes(step_, key, code));
    }
    mayHoldText_.push_back(type == KeyType::Text || type == KeyType::Natural ||
                           (type == KeyType::Number && samples[key].hasText()));
    for (size_t input = 0; input < tables_.size(); ++input) {
      const Reading given = givenReading(input, key);
      if (given != Reading::Unsettled) readings_.give(originsOf(input, key), type, given);
    }
  }
}

Task StepKeys::settle(size_t key, bool hasPromisedInput, std::vector<Diagnostic>& notices) {
  ReadingQuestion question{
      .step = step_, .key = key, .type = types_[key], .hasPromisedInput = hasPromisedInput};
  for (size_t input = 0; input < tables_.size(); ++input) {
    const std::vector<Origin>& origins = originsOf(input, key);
    question.origins.insert(question.origins.end(), origins.begin(), origins.end());
  }
  co_await readings_.settle(std::move(question), notices);
  isSettled_[key] = true;
}

KeyEncoder StepKeys::encoderFor(size_t input) const {
  std::vector<KeyColumn> columns;
  for (size_t key = 0; key < plan_.keyColumns[input].size(); ++key) {
    KeyColumn& column = columns.emplace_back(step_.keys[key].options, plan_.keyColumns[input][key]);
    column.keepsSpelling = column.options.type == KeyType::Auto && types_[key] == KeyType::Number &&
                           !hasRealNumbers(key);
    column.options.type = types_[key];
    readings_.apply(originsOf(input, key), column);
    if (const Reading given = givenReading(input, key); given != Reading::Unsettled) {
      column.reading = given;
      column.isReadingGiven = true;
    } else if (isSettled_[key] && column.reading == Reading::Unsettled) {
      // Settling let this go on, so the result does not depend on the reading.
      column.reading = types_[key] == KeyType::Date ? Reading::DayFirst : Reading::DecimalPoint;
    }
  }
  return {*tables_[input], std::move(columns)};
}

const std::vector<Origin>& StepKeys::originsOf(size_t input, size_t key) const {
  static const std::vector<Origin> none;
  const std::vector<size_t>& columns = plan_.keyColumns[input];
  return columns.empty() ? none : tables_[input]->schema()[columns[key]].origins;
}

bool StepKeys::hasRealNumbers(size_t key) const {
  for (size_t input = 0; input < tables_.size(); ++input) {
    const std::vector<size_t>& columns = plan_.keyColumns[input];
    if (!columns.empty() && tables_[input]->schema()[columns[key]].kinds.hasAny(kNumberKinds))
      return true;
  }
  return false;
}

Reading StepKeys::givenReading(size_t input, size_t key) const {
  if (types_[key] == KeyType::Date) return step_.keys[key].dateOrders[input];
  return types_[key] == KeyType::Number ? step_.keys[key].decimalMarks[input] : Reading::Unsettled;
}

}  // namespace riffle
