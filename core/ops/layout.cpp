#include "ops/layout.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/unicode.hpp"

namespace riffle {
namespace {

OutputColumn takenFrom(const Schema& schema, size_t column, size_t input, size_t inputCount) {
  OutputColumn output{.name = schema[column].name};
  output.from.resize(inputCount);
  output.from[input] = static_cast<uint16_t>(column);
  return output;
}

class Stacker {
 public:
  explicit Stacker(size_t inputCount) : inputCount_(inputCount) {}

  void add(size_t input, const Schema& schema, std::span<const size_t> keys) {
    std::vector<std::optional<size_t>> placed(schema.size());
    const auto place = [&](size_t column, size_t output) {
      if (layout_.columns[output].from[input]) return;
      layout_.columns[output].from[input] = static_cast<uint16_t>(column);
      placed[column] = output;
    };
    for (size_t key = 0; key < keys.size() && key < keyOutputs_.size(); ++key) {
      place(keys[key], keyOutputs_[key]);
    }
    // Exact spellings choose first, in case the input has both "Note" and "note".
    for (const bool isExact : {true, false}) {
      for (size_t column = 0; column < schema.size(); ++column) {
        for (const size_t output : outputsNamed_[unicode::foldName(schema[column].name)]) {
          const bool fits = !isExact || layout_.columns[output].name == schema[column].name;
          if (!placed[column] && fits) place(column, output);
        }
      }
    }
    for (size_t column = 0; column < schema.size(); ++column) {
      if (placed[column]) continue;
      placed[column] = layout_.columns.size();
      outputsNamed_[unicode::foldName(schema[column].name)].push_back(layout_.columns.size());
      layout_.columns.push_back(takenFrom(schema, column, input, inputCount_));
    }
    if (keyOutputs_.empty()) {
      for (const size_t column : keys) keyOutputs_.push_back(placed[column].value_or(0));
    }
  }

  Layout take() { return std::move(layout_); }

 private:
  size_t inputCount_;
  Layout layout_;
  std::vector<size_t> keyOutputs_;
  std::unordered_map<std::string, std::vector<size_t>> outputsNamed_;
};

}  // namespace

Layout sameColumns(const Schema& schema) {
  Layout layout;
  for (size_t i = 0; i < schema.size(); ++i) layout.columns.push_back(takenFrom(schema, i, 0, 1));
  return layout;
}

Layout stackColumns(std::span<const Schema* const> schemas, const KeyColumnsByInput& keys) {
  Stacker stacker(schemas.size());
  for (size_t i = 0; i < schemas.size(); ++i) stacker.add(i, *schemas[i], keys[i]);
  return stacker.take();
}

Layout joinColumns(const Schema& left, const Schema& right, const KeyColumnsByInput& keys,
                   JoinColumns sides) {
  Layout layout;
  for (size_t column = 0; sides != JoinColumns::RightOnly && column < left.size(); ++column) {
    layout.columns.push_back(takenFrom(left, column, 0, 2));
  }
  if (sides == JoinColumns::LeftOnly) return layout;

  std::vector<bool> isShownAsKey(right.size());
  for (size_t key = 0; sides == JoinColumns::Both && key < keys[0].size(); ++key) {
    OutputColumn& output = layout.columns[keys[0][key]];
    if (output.isJoinKey) continue;
    output.isJoinKey = true;
    output.from[1] = static_cast<uint16_t>(keys[1][key]);
    isShownAsKey[keys[1][key]] = true;
  }
  for (size_t column = 0; column < right.size(); ++column) {
    if (!isShownAsKey[column]) layout.columns.push_back(takenFrom(right, column, 1, 2));
  }
  return layout;
}

}  // namespace riffle
