#include "flow/json_output.hpp"

#include <algorithm>
#include <variant>

#include <nlohmann/json.hpp>

#include "table/fields.hpp"

namespace riffle {
namespace {

using Json = nlohmann::json;

// Shortened text may end in the middle of a character.
std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <typename Enum, size_t Size>
std::string_view nameIn(const std::array<std::string_view, Size>& names, Enum value) {
  return names[static_cast<size_t>(value)];
}

Json toJson(const Edit& edit) {
  Json json;
  json["path"] = edit.path;
  std::visit(
      [&]<typename Value>(const Value& value) {
        if constexpr (!std::is_same_v<Value, std::monostate>) json["value"] = value;
      },
      edit.value);
  return json;
}

Json toJson(const Diagnostic& diagnostic) {
  Json json;
  json["code"] = diagnostic.code;
  json["message"] = diagnostic.message();
  json["place"] = diagnostic.place;
  if (diagnostic.line != 0) json["line"] = diagnostic.line;
  if (diagnostic.isRowNumber) json["isRowNumber"] = true;
  json["cause"] = diagnostic.cause;
  json["remedy"] = diagnostic.remedy;
  json["fixes"] = Json::array();
  for (const Fix& fix : diagnostic.fixes) {
    Json& entry = json["fixes"].emplace_back();
    entry["label"] = fix.label;
    for (const Edit& edit : fix.edits) entry["edits"].push_back(toJson(edit));
  }
  return json;
}

Json toJson(const FileReading& reading) {
  const csv::Framing& framing = reading.sniffed.framing;
  const auto unlessNone = [](const std::string& text) {
    return text.front() == csv::kNone ? "" : text;
  };
  Json json;
  json["format"] = nameIn(kFormatNames, reading.format);
  json["encoding"] =
      reading.encoding.name.empty() ? std::string(csv::kUtf8) : reading.encoding.name;
  json["delimiter"] = unlessNone(framing.dialect.delimiter);
  json["quote"] = unlessNone({framing.dialect.quote});
  json["escape"] = unlessNone({framing.dialect.escape});
  json["widths"] = framing.dialect.widths;
  json["header"] = reading.sniffed.hasHeader;
  json["skipLines"] = framing.skipLines;
  json["skipFooter"] = framing.skipFooter;
  json["table"] = reading.table;
  return json;
}

Json toJson(const InputTable& file) {
  Json json;
  json["file"] = file.options().file;
  json["place"] = file.place();
  json["columns"] = namesOf(file.schema());
  json["tables"] = file.reading().tables;
  json["isGzipped"] = file.reading().isGzipped;
  json["reading"] = toJson(file.reading());
  return json;
}

Json inputJson(const Input& input, const InputTable& file) {
  const csv::ReadLog& log = file.log();
  Json json = toJson(file);
  json["name"] = input.name;
  json["rows"] = log.rows;
  json["blankRows"] = log.blankRows.count;
  json["paddedRows"] = log.shortRows.count;
  json["setAsideRows"] = log.setAside.count;
  return json;
}

void addPlan(const Step& step, const StepPlan& plan, const Recipe& recipe, Json& json) {
  json["name"] = step.name;
  json["op"] = nameIn(kOperationNames, step.operation);
  json["columns"] = Json::array();
  for (size_t i = 0; i < plan.schema.size(); ++i) {
    Json& column = json["columns"].emplace_back();
    column["name"] = plan.schema[i].name;
    column["from"] = Json::array();
    column["isKey"] = false;
    for (size_t input = 0; i < plan.layout.columns.size() && input < step.inputs.size(); ++input) {
      const std::optional<uint16_t> from = plan.layout.columns[i].from[input];
      column["from"].push_back(from ? Json(*from) : Json());
      if (from && std::ranges::contains(plan.keyColumns[input], *from)) column["isKey"] = true;
    }
  }
  for (const size_t node : step.inputs) json["inputs"].emplace_back()["name"] = recipe.nameOf(node);
}

void addJoin(const JoinTally& tally, Json& json) {
  for (const size_t side : {kLeft, kRight}) {
    Json& input = json["inputs"][side];
    input["matched"] = tally.sides[side].matched;
    input["unmatched"] = tally.sides[side].unmatched;
    input["repeatedKeys"] = tally.sides[side].repeatedKeys;
    input["unmatchedExamples"] = tally.sides[side].unmatchedExamples;
  }
  for (size_t type = 0; type < kJoinTypeNames.size(); ++type) {
    json["rowsByType"][kJoinTypeNames[type]] = tally.rowsOut(static_cast<JoinType>(type));
  }
  json["nearMisses"] = Json::array();
  for (const NearMiss& miss : tally.nearMisses) {
    Json& entry = json["nearMisses"].emplace_back();
    entry["kind"] = miss.kind;
    entry["rows"] = miss.rows;
    entry["sampledOneIn"] = miss.sampledOneIn;
    entry["example"] = miss.example;
  }
}

void addCounts(const StepReport& report, Json& json) {
  json["rowsOut"] = report.rowsOut;
  json["keyTypes"] = Json::array();
  for (const KeyType type : report.keyTypes)
    json["keyTypes"].push_back(nameIn(kKeyTypeNames, type));
  for (size_t i = 0; i < report.inputs.size(); ++i) {
    const StepInputReport& input = report.inputs[i];
    Json& entry = json["inputs"][i];
    entry["rows"] = input.counts.rows;
    if (report.keyTypes.empty()) continue;
    entry["alreadySorted"] = input.wasInOrder;
    entry["duplicates"] = input.counts.duplicates;
    entry["emptyKeys"] = input.counts.emptyKeys;
  }
  if (report.join) addJoin(*report.join, json);
}

void addRun(const Run& run, Json& json) {
  const Recipe& recipe = run.recipe();
  for (size_t i = 0; i < recipe.inputs.size(); ++i) {
    if (const InputTable* file = run.file(i))
      json["inputs"].push_back(inputJson(recipe.inputs[i], *file));
  }
  for (size_t i = 0; i < recipe.steps.size(); ++i) {
    if (run.planOf(i) == nullptr) continue;
    Json& step = json["steps"].emplace_back();
    addPlan(recipe.steps[i], *run.planOf(i), recipe, step);
    if (const StepReport* report = run.reportOf(i)) addCounts(*report, step);
  }
  for (const Diagnostic& notice : run.notices())
    json["notices"].push_back(toJson(run.worded(notice)));
  json["output"]["format"] = nameIn(kFormatNames, recipe.output.options.format);
  if (!run.isComplete()) return;
  Json& result = json["result"];
  result["file"] = recipe.output.file;
  result["rows"] = run.result().rowCount();
  result["isPlainCsv"] = recipe.output.options == WriteOptions() && run.result().isPlainCsv();

  result["formulaCells"] = run.result().formulas().count;
}

}  // namespace

std::string reportJson(const Run* run, const std::optional<Diagnostic>& error) {
  Json json;
  for (const char* list : {"inputs", "steps", "notices"}) json[list] = Json::array();
  if (run != nullptr) addRun(*run, json);
  if (error) {
    json["error"] = toJson(run != nullptr ? run->worded(*error) : *error);
    json.erase("result");
  }
  return dump(json);
}

std::string importJson(const ssis::Import& result) {
  Json json;
  json["recipe"] = result.recipe;
  json["chosen"] = result.chosen;
  for (const char* list : {"choices", "notices"}) json[list] = Json::array();
  for (const ssis::Choice& choice : result.choices) {
    Json& entry = json["choices"].emplace_back();
    entry["name"] = choice.name;
    entry["description"] = choice.description;
  }
  for (const Diagnostic& notice : result.notices) json["notices"].push_back(toJson(notice));
  if (result.error) json["error"] = toJson(*result.error);
  return dump(json);
}

std::string previewJson(InputTable& file) {
  constexpr size_t kMostRows = 100;
  constexpr size_t kMostCells = 20'000;
  Json json = toJson(file);
  Json& rows = json["rows"] = Json::array();
  const size_t columns = file.schema().size();
  const size_t wanted = std::min(kMostRows, kMostCells / std::max<size_t>(columns, 1));
  const std::unique_ptr<RowStream> stream = file.open();
  try {
    json["firstLines"] = file.firstLines();
    for (RowBatch batch; rows.size() < wanted && stream->next(batch);) {
      batch.resize(std::min(batch.size(), wanted - rows.size()));
      for (const Row& row : batch) rows.push_back(valuesOf(row.text, columns));
    }
  } catch (const Error& failure) {
    json["error"] = toJson(failure.diagnostic());
  }
  return dump(json);
}

std::string traceJson(const Trace& trace, const Run& run) {
  constexpr std::array<std::string_view, 3> kMoveNames{"compare", "advance", "disorder"};
  Json json;
  for (const char* list : {"inputs", "moves", "rows"}) json[list] = Json::array();

  std::vector<std::string_view> keys;
  for (const std::vector<Trace::InputRow>& rows : trace.inputs()) {
    Json& input = json["inputs"].emplace_back();
    input["columns"] = namesOf(run.lastInputs()[json["inputs"].size() - 1]->schema());
    input["rows"] = Json::array();
    for (const Trace::InputRow& row : rows) {
      keys.push_back(row.encodedKey);
      Json& entry = input["rows"].emplace_back();
      entry["line"] = row.line;
      entry["values"] = row.values;
      entry["key"] = row.key;
      entry["keyId"] = std::ranges::find(keys, row.encodedKey) - keys.begin();
    }
  }
  for (const Trace::Move& move : trace.moves()) {
    Json& entry = json["moves"].emplace_back();
    entry["kind"] = nameIn(kMoveNames, move.kind);
    entry["input"] = move.input;
    entry["line"] = move.line;
    entry["order"] = move.order;
    entry["canMatch"] = move.canMatch;
    entry["rowsOut"] = move.rowsOut;
  }
  json["columns"] = namesOf(run.result().schema());
  if (run.isComplete())
    json["rows"] = run.result().page(0, Trace::kMostOutputRows, 0, kMostColumns).rows;
  return dump(json);
}

std::string progressJson(const Progress& progress) {
  constexpr std::array<std::string_view, 7> kStageNames{
      "opening", "reading", "sorting", "spilling", "counting", "writing", "saving"};
  Json json;
  json["stage"] = nameIn(kStageNames, progress.activity.stage);
  json["step"] = progress.step;
  json["bytes"] = progress.activity.bytesRead;
  json["rows"] = progress.activity.rowsRead;
  json["fraction"] = progress.fraction;
  return dump(json);
}

std::string pageJson(const csv::StoredTable::Page& page) {
  Json json;
  json["rows"] = page.rows;
  json["tags"] = page.tags;
  return dump(json);
}

std::string proposalJson(std::span<const ProposedStep> steps) {
  Json json = Json::array();
  for (const ProposedStep& proposed : steps) {
    Json& entry = json.emplace_back();
    entry["reason"] = proposed.reason;
    Json& step = entry["step"];
    step["name"] = proposed.name;
    step["op"] = nameIn(kOperationNames, proposed.operation);
    step["inputs"] = proposed.inputs;
    if (proposed.operation == Operation::Join) step["type"] = "left";
    for (const std::vector<std::string>& columns : proposed.keys) {
      const bool isOneName = std::ranges::count(columns, columns.front()) == std::ssize(columns);
      step["keys"].emplace_back()["column"] = isOneName ? Json(columns.front()) : Json(columns);
    }
  }
  return dump(json);
}

}  // namespace riffle
