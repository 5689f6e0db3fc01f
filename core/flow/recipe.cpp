#include "flow/recipe.hpp"

#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/budget.hpp"
#include "base/diagnostic.hpp"
#include "base/unicode.hpp"
#include "flow/json_reader.hpp"
#include "flow/recipe_files.hpp"

namespace riffle {
namespace {

using Names = std::initializer_list<std::string_view>;

std::vector<JsonReader> listOf(const JsonReader& json, std::string_view noun, size_t most) {
  std::vector<JsonReader> items = json.items();
  if (items.empty()) json.fail("is empty.", fmt::format("Add at least one {}.", noun));
  if (items.size() > most) {
    json.fail(
        fmt::format("has {}, and the limit is {}.", counted(items.size(), noun), grouped(most)),
        "Split the job.");
  }
  return items;
}

std::vector<Input> readInputs(const JsonReader& json) {
  std::vector<Input> inputs;
  for (const JsonReader& input : listOf(json, "input", kMostInputs)) {
    inputs.push_back(readInput(input, fmt::format("/inputs/{}", inputs.size())));
  }
  return inputs;
}

// One value for all of a step's inputs, or a list with one for each.
std::vector<JsonReader> forEachInput(const JsonReader& json, size_t inputCount) {
  std::vector<JsonReader> items = json.isList() ? json.items() : std::vector(inputCount, json);
  if (items.size() != inputCount) {
    json.fail(fmt::format("has {}, but the step has {}.", counted(items.size(), "item"),
                          counted(inputCount, "input")),
              "Give one value for all inputs, or one for each.");
  }
  return items;
}

std::vector<Reading> readReadings(const std::optional<JsonReader>& json, size_t inputCount,
                                  Names names, std::array<Reading, 2> readings) {
  std::vector<Reading> result(inputCount, Reading::Unsettled);
  if (!json) return result;
  const std::vector<JsonReader> items = forEachInput(*json, inputCount);
  for (size_t i = 0; i < inputCount; ++i) {
    if (!items[i].isNull()) result[i] = readings[items[i].choice(names)];
  }
  return result;
}

Ignored readIgnored(const JsonReader& json) {
  std::array<std::string_view, kIgnoredNames.size()> names;
  for (size_t i = 0; i < names.size(); ++i) names[i] = kIgnoredNames[i].first;
  Ignored ignored;
  for (const JsonReader& item : json.items())
    ignored.*kIgnoredNames[item.choice(names)].second = true;
  return ignored;
}

Key readKey(const JsonReader& json, size_t inputCount) {
  json.allowOnly(Names{"column", "descending", "as", "ignore", "emptyLast", "emptyValues",
                       "dateOrder", "decimal"});
  Key key{.options = {.descending = json.flagOr("descending", false),
                      .emptyLast = json.flagOr("emptyLast", false)},
          .dateOrders = readReadings(json.find("dateOrder"), inputCount, {"dmy", "mdy"},
                                     {Reading::DayFirst, Reading::MonthFirst}),
          .decimalMarks = readReadings(json.find("decimal"), inputCount, {".", ","},
                                       {Reading::DecimalPoint, Reading::DecimalComma})};
  for (const JsonReader& column : forEachInput(json.at("column"), inputCount)) {
    key.columns.push_back(column.text());
  }
  KeyOptions& options = key.options;
  if (const auto field = json.find("as"))
    options.type = static_cast<KeyType>(field->choice(kKeyTypeNames));
  if (const auto field = json.find("ignore")) options.ignored = readIgnored(*field);
  if (options.type == KeyType::Bytes && options.ignored.any()) {
    json.fail(R"(has "ignore", but "bytes" compares exactly.)", R"(Use "as": "text".)");
  }
  if (const auto field = json.find("emptyValues")) {
    for (const JsonReader& item : field->items()) {
      const std::string value = item.text();
      options.emptyValues.emplace_back(options.type == KeyType::Bytes ? value
                                                                      : unicode::trim(value));
    }
  }
  return key;
}

ColumnChoice readColumn(const JsonReader& json, size_t inputCount) {
  json.allowOnly(Names{"name", "from"});
  const JsonReader from = json.find("from").value_or(json.at("name"));
  ColumnChoice column{.name = json.at("name").nonEmptyText(), .isFromAny = !from.isList()};
  for (const JsonReader& item : forEachInput(from, inputCount)) {
    column.from.push_back(item.isNull() ? std::nullopt : std::optional(item.text()));
  }
  return column;
}

JoinOptions readJoin(const JsonReader& json) {
  JoinOptions join{.emptyKeysMatch = json.flagOr("emptyKeysMatch", false)};
  if (const auto field = json.find("type"))
    join.type = static_cast<JoinType>(field->choice(kJoinTypeNames));
  if (const auto field = json.find("matches"))
    join.matches = static_cast<Matches>(field->choice(kMatchesNames));
  if (const auto field = json.find("expect")) {
    join.expect = static_cast<Cardinality>(field->choice(kCardinalityNames));
  }
  if (const auto field = json.find("order"))
    join.keepsLeftOrder = field->choice(Names{"key", "left"}) == 1;
  return join;
}

struct OperationRules {
  std::vector<std::string_view> fields;
  size_t fewestInputs;
  size_t mostInputs;
  std::string_view inputRule;
};

OperationRules rulesOf(Operation operation) {
  switch (operation) {
    case Operation::Sort:
      return {{"keys", "distinct", "emptyKeysMatch"},
              1,
              1,
              R"(A sort takes one. Use "merge" for more.)"};
    case Operation::Merge:
      return {{"keys", "distinct", "emptyKeysMatch", "sourceColumn"},
              2,
              kMostInputs,
              R"(A merge takes two or more. Use "sort" for one.)"};
    case Operation::Union: return {{"sourceColumn"}, 1, kMostInputs, ""};
    case Operation::Join: break;
  }
  return {{"keys", "type", "matches", "emptyKeysMatch", "expect", "order", "indicatorColumn"},
          2,
          2,
          "A join takes two, left and right. Chain joins for more."};
}

class RecipeReader {
 public:
  Recipe read(const JsonReader& json, const std::string& saveAs) {
    if (const JsonReader version = json.at("riffle"); version.count() != 1) {
      version.fail(fmt::format("is {}, and this Riffle reads version 1.", version.count()),
                   "Update Riffle.");
    }
    json.allowOnly(Names{"riffle", "inputs", "steps", "output"});
    recipe_.inputs = readInputs(json.at("inputs"));
    for (const JsonReader& input : json.at("inputs").items()) addName(input.at("name"));
    for (const JsonReader& step : listOf(json.at("steps"), "step", kMostSteps)) {
      recipe_.steps.push_back(readStep(step));
      addName(step.at("name"));
    }
    recipe_.output = readOutput(json, saveAs);
    if (recipe_.output.options.hasMatchSheets &&
        recipe_.steps.back().operation != Operation::Join) {
      json.at("output").fail(R"(has "matchSheets", but the last step is no join.)", "Remove it.");
    }
    passNamesToInputs();
    return std::move(recipe_);
  }

 private:
  void addName(const JsonReader& json) {
    std::string name = json.nonEmptyText();
    if (std::ranges::contains(names_, name)) {
      json.fail(fmt::format("is {}, which is already in use.", inQuotes(name)),
                "Give each input and step its own name.");
    }
    names_.push_back(std::move(name));
  }

  [[nodiscard]] size_t readNode(const JsonReader& json) const {
    const std::string name = json.text();
    const auto found = std::ranges::find(names_, name);
    if (found == names_.end()) {
      json.fail(fmt::format("is {}, which is not an input or an earlier step.", inQuotes(name)),
                suggestionFor(name, names_));
    }
    return static_cast<size_t>(found - names_.begin());
  }

  Step readStep(const JsonReader& json) {
    Step step{.path = fmt::format("/steps/{}", recipe_.steps.size()),
              .operation = static_cast<Operation>(json.at("op").choice(kOperationNames))};
    OperationRules rules = rulesOf(step.operation);
    rules.fields.insert(rules.fields.end(), {"name", "op", "inputs", "columns"});
    json.allowOnly(rules.fields);
    step.name = json.at("name").nonEmptyText();

    const JsonReader inputs = json.at("inputs");
    for (const JsonReader& input : listOf(inputs, "input", kMostInputs))
      step.inputs.push_back(readNode(input));
    const size_t count = step.inputs.size();
    if (count < rules.fewestInputs || count > rules.mostInputs) {
      inputs.fail(fmt::format("has {}.", counted(count, "input")), std::string(rules.inputRule));
    }
    if (step.operation != Operation::Union) {
      for (const JsonReader& key : listOf(json.at("keys"), "key", kMostKeys)) {
        step.keys.push_back(readKey(key, count));
      }
    }
    if (const auto field = json.find("columns")) {
      std::vector<ColumnChoice>& columns = step.columns.emplace();
      for (const JsonReader& column : listOf(*field, "column", kMostColumns)) {
        columns.push_back(readColumn(column, count));
      }
    }
    const bool isJoin = step.operation == Operation::Join;
    if (const auto field = json.find(isJoin ? "indicatorColumn" : "sourceColumn")) {
      step.labelColumn = field->nonEmptyText();
    }
    step.distinct = json.flagOr("distinct", false);
    step.emptyKeysMatch = json.flagOr("emptyKeysMatch", false);
    if (isJoin) step.join = readJoin(json);
    step.json = json.json();
    return step;
  }

  // Each input learns the column names that any step downstream of it looks for.
  void passNamesToInputs() {
    std::vector<std::set<std::string>> wanted(recipe_.nodeCount());
    for (size_t index = recipe_.steps.size(); index-- > 0;) {
      const Step& step = recipe_.steps[index];
      for (size_t input = 0; input < step.inputs.size(); ++input) {
        std::set<std::string>& names = wanted[step.inputs[input]];
        for (const Key& key : step.keys) names.insert(key.columns[input]);
        if (!step.columns) {
          const std::set<std::string>& later = wanted[recipe_.inputs.size() + index];
          names.insert(later.begin(), later.end());
          continue;
        }
        for (const ColumnChoice& column : *step.columns) {
          if (const std::optional<std::string>& name = column.from[input]) names.insert(*name);
        }
      }
    }
    for (size_t i = 0; i < recipe_.inputs.size(); ++i) {
      recipe_.inputs[i].options.namesInUse.assign(wanted[i].begin(), wanted[i].end());
    }
  }

  Recipe recipe_;
  std::vector<std::string> names_;  // Of each node so far.
};

}  // namespace

std::string Step::place() const { return fmt::format("step {}", inQuotes(name)); }

std::vector<bool> Recipe::neededNodes() const {
  std::vector<bool> isNeeded(nodeCount());
  isNeeded.back() = true;
  for (size_t index = steps.size(); index-- > 0;) {
    if (!isNeeded[inputs.size() + index]) continue;
    for (const size_t node : steps[index].inputs) isNeeded[node] = true;
  }
  return isNeeded;
}

Recipe parseRecipe(std::string_view json, const std::string& place, const std::string& saveAs) {
  const nlohmann::json document = parseJson(json, place);
  return RecipeReader().read(JsonReader(document, place), saveAs);
}

Output parseOutput(std::string_view json) {
  const std::string place = "the recipe";
  const nlohmann::json document = parseJson(json, place);
  return readOutput(JsonReader(document, place), {});
}

std::vector<Input> parseInputs(std::string_view json) {
  const std::string place = "the recipe";
  const nlohmann::json document = parseJson(json, place);
  return readInputs(JsonReader(document, place, "inputs"));
}

}  // namespace riffle
