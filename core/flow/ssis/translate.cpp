#include "flow/ssis/translate.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include <fmt/format.h>

#include "flow/ssis/endpoints.hpp"
#include "flow/ssis/port.hpp"

namespace riffle::ssis {
namespace {

struct MappedColumn {
  std::string name;
  std::vector<std::string> from;  // For each input. Empty where it has none.
};

struct NewStep {
  JsonObject fields;
  std::vector<MappedColumn> columns;

  [[nodiscard]] std::string json() const {
    std::vector<std::string> list;
    for (const MappedColumn& column : columns) {
      JsonObject entry;
      entry.text("name", column.name);
      std::vector<std::string> from;
      from.reserve(column.from.size());
      for (const std::string& name : column.from)
        from.push_back(name.empty() ? "null" : json::quoted(name));
      list.push_back(
          (column.from == std::vector{column.name} ? entry : entry.list("from", from)).json());
    }
    return (list.empty() ? fields : JsonObject(fields).list("columns", list)).json();
  }
};

Element mainOutputOf(const Component& component) {
  for (const Element output : listIn(component.element, "output")) {
    if (!flagIn(output, "isErrorOut")) return output;
  }
  return nullptr;
}

// The name of the file's or the table's column that a component's column is mapped to.
std::string externalNameOf(Element column, Element side) {
  for (const Element external : listIn(side, "externalMetadataColumn")) {
    if (textIn(external, "refId") == textIn(column, "externalMetadataColumnId"))
      return textIn(external, "name");
  }
  return {};
}

// NOLINTBEGIN(misc-no-recursion): once for each component, and those are limited.
class Translator {
 public:
  Translator(const Package& package, const DataFlow& flow, Notes& notes)
      : package_(package), flow_(flow), notes_(notes) {}

  std::string recipeFor(const Component& target) {
    JsonObject output;
    const std::vector<Path> paths = flow_.pathsInto(target);
    const bool takesInput = target.isDestination() || target.role == Role::Unsupported;
    if (takesInput && paths.empty()) refuse(target, "Nothing leads into it.");
    const Port port = takesInput ? portOf(paths.front()) : translated(target);
    std::vector<MappedColumn> columns;
    if (target.isDestination()) {
      const Endpoint destination = readEndpoint(target, package_, notes_);
      output = destination.fields;
      columns = destinationColumns(target, paths.front().input, port, destination.columns);
    } else {
      for (const Field& field : port.fields)
        columns.push_back({.name = field.alias, .from = {field.name}});
    }
    endWith(target, port, std::move(columns));

    std::vector<std::string> steps;
    steps.reserve(steps_.size());
    for (const NewStep& step : steps_) steps.push_back(step.json());
    JsonObject recipe;
    recipe.raw("riffle", "1").list("inputs", inputs_).list("steps", steps);
    return (target.isDestination() ? recipe.raw("output", output.json()) : recipe).json();
  }

 private:
  [[noreturn]] void refuse(const Component& component, std::string cause) const {
    throw Error({.code = "bad-package",
                 .cause = std::move(cause),
                 .remedy = "Repair it in the SSIS designer, or import what lies before it.",
                 .place = notes_.placeOf(&component)});
  }

  std::string newName(const std::string& stem) {
    std::string name = stem.empty() ? "unnamed" : stem;
    for (int number = 2; std::ranges::contains(names_, name); ++number)
      name = fmt::format("{} {}", stem, number);
    return names_.emplace_back(name);
  }

  std::string addInput(const std::string& stem, const JsonObject& fields) {
    std::string name = newName(stem);
    inputs_.push_back(JsonObject().text("name", name).append(fields).json());
    return name;
  }

  Port portOf(const Path& path) {
    const bool isStandIn = path.from->role == Role::Unsupported || path.carriesErrors();
    const Element key = isStandIn ? path.output : path.from->element;
    if (!ports_.contains(key)) {
      ports_[key] = std::nullopt;
      ports_[key] = isStandIn ? standIn(path) : translated(*path.from);
    }
    const std::optional<Port>& port = ports_[key];
    if (!port) refuse(*path.from, "Its paths run in a circle.");
    return *port;
  }

  Port standIn(const Path& path) {
    const Component& component = *path.from;
    const bool isOnly = std::ranges::all_of(flow_.paths, [&](const Path& other) {
      return other.from != &component || other.output == path.output;
    });
    const std::string name = isOnly && !path.carriesErrors()
                                 ? component.name
                                 : component.name + " " + textIn(path.output, "name");
    notes_.needed(component,
                  fmt::format("A file takes the place of its output {}.",
                              inQuotes(textIn(path.output, "name"))),
                  fmt::format("Supply those rows as {}, or import only what lies before it.",
                              inQuotes(csvNamed(name))));
    return {
        .node = addInput(
            name,
            JsonObject().text("file", csvNamed(name)).text("exportOf", "the output of " + name)),
        .isStandIn = true};
  }

  Port translated(const Component& component) {
    if (component.role <= Role::DatabaseSource) return source(component);
    const std::vector<Path> paths = flow_.pathsInto(component);
    const bool takesTwo = component.role == Role::Merge || component.role == Role::MergeJoin;
    if (paths.empty() || (takesTwo && paths.size() != 2))
      refuse(component, "Not all of its inputs are connected.");
    std::vector<Port> ports;
    ports.reserve(paths.size());
    for (const Path& path : paths) ports.push_back(portOf(path));
    if (component.role == Role::Multicast) return ports.front();

    // For each input, the fields of its input columns, each beside the column's element.
    Inputs inputs;
    std::vector<std::string> nodes;
    for (size_t i = 0; i < paths.size(); ++i) {
      nodes.push_back(ports[i].node);
      inputs.push_back(fieldsInto(component, paths[i].input, ports[i]));
    }
    Port port{.node = newName(component.name)};
    NewStep step;
    constexpr std::array<std::string_view, 4> kOperations{"sort", "merge", "join", "union"};
    step.fields.text("name", port.node)
        .text("op",
              kOperations[static_cast<size_t>(component.role) - static_cast<size_t>(Role::Sort)])
        .texts("inputs", nodes);
    if (component.role == Role::Sort) readSort(component, inputs.front(), step.fields);
    if (takesTwo) readPairedKeys(component, inputs, step.fields);
    if (component.role == Role::UnionAll)
      notes_.differs(component,
                     "Union All keeps the order of its inputs. In SSIS they may interleave.");
    for (const Element column : listIn(mainOutputOf(component), "outputColumn")) {
      mapColumn(component, column, inputs, step.columns.emplace_back(), port.fields.emplace_back());
    }
    steps_.push_back(std::move(step));
    return port;
  }

  struct InputField {
    Element column;
    Field field;
  };
  using Inputs = std::vector<std::vector<InputField>>;

  std::vector<InputField> fieldsInto(const Component& component, Element input, const Port& port) {
    std::vector<InputField> fields;
    for (const Element column : listIn(input, "inputColumn")) {
      const std::optional<Field> field = port.find(column);
      if (!field)
        refuse(component, fmt::format("Its column {} comes from no column before it.",
                                      inQuotes(textIn(column, "cachedName"))));
      fields.push_back({.column = column, .field = *field});
    }
    // A component may leave out columns that it only passes on.
    for (const Field& field : port.fields) {
      const auto isIt = [&](const InputField& other) {
        return other.field.lineage == field.lineage;
      };
      if (std::ranges::none_of(fields, isIt)) fields.push_back({.column = nullptr, .field = field});
    }
    return fields;
  }

  Port source(const Component& component) {
    Endpoint endpoint = readEndpoint(component, package_, notes_);
    const Element output = mainOutputOf(component);
    Port port;
    bool setsAside = false;
    for (const Element column : listIn(output, "outputColumn")) {
      Field& field = port.fields.emplace_back(Field::ofOutputColumn(column));
      const std::string external = externalNameOf(column, output);
      if (field.alias == propertyOf(component.element, "FileNameColumnName")) {
        notes_.unsupported(
            &component,
            fmt::format("FileNameColumnName is not supported, so the column {} is empty.",
                        inQuotes(field.alias)));
        field.name.clear();
      } else if (!external.empty()) {
        field.name = external;
      }
      field.hasEmptyValues = component.role == Role::FlatFileSource &&
                             !isTrue(propertyOf(component.element, "RetainNulls"));
      field.hasMonthFirst = endpoint.hasMonthFirst;
      setsAside = setsAside || textIn(column, "errorRowDisposition") == "RedirectRow";
    }
    if (setsAside && component.role == Role::FlatFileSource) {
      endpoint.fields.text("badRows", "set-aside");
      notes_.differs(component,
                     "Malformed rows are set aside. A value is never converted, so none is "
                     "redirected for its type or length.");
    }
    notes_.differs(component,
                   "Values are not reformatted or cut to a length: 92.3 stays 92.3, and an empty "
                   "number is not 0.");
    if (flagIn(output, "isSorted"))
      notes_.differs(component,
                     "IsSorted is not taken on trust. An input that is out of order is sorted.");
    port.node = addInput(component.name, endpoint.fields);
    return port;
  }

  // The fields that are sort keys, the first key first.
  static std::vector<Field> keyFields(const std::vector<InputField>& fields) {
    std::map<int64_t, Field> byPosition;
    for (const auto& [column, field] : fields) {
      if (field.sortPosition != 0) byPosition.emplace(std::abs(field.sortPosition), field);
    }
    std::vector<Field> keys;
    keys.reserve(byPosition.size());
    for (const auto& [position, field] : byPosition) keys.push_back(field);
    return keys;
  }

  void readSort(const Component& component, std::vector<InputField>& fields, JsonObject& step) {
    for (auto& [column, field] : fields) {
      field.sortPosition = numberOf(propertyOf(column, "NewSortKeyPosition"));
      field.comparisonFlags = numberOf(propertyOf(column, "NewComparisonFlags"));
    }
    std::vector<std::string> keys;
    for (const Field& field : keyFields(fields))
      keys.push_back(keyOf({field}, component, notes_).json());
    if (keys.empty()) refuse(component, "It has no sort key.");
    step.list("keys", keys);
    if (isTrue(propertyOf(component.element, "EliminateDuplicates")))
      step.flag("distinct", true).flag("emptyKeysMatch", true);
    notes_.differs(component,
                   "The sort is stable: rows with equal keys keep their order, and the first is "
                   "the one that stays.");
  }

  void readPairedKeys(const Component& component, const Inputs& inputs, JsonObject& step) {
    const std::array sides{keyFields(inputs.front()), keyFields(inputs.back())};
    const size_t shared = std::min(sides[0].size(), sides[1].size());
    const bool isJoin = component.role == Role::MergeJoin;
    const size_t count =
        isJoin ? static_cast<size_t>(numberOf(propertyOf(component.element, "NumKeyColumns")))
               : shared;
    if (count == 0 || count > shared)
      refuse(component, "Its inputs do not have the sort keys that it needs.");
    std::vector<std::string> keys;
    bool areEmptyValues = true;
    for (size_t i = 0; i < count; ++i) {
      keys.push_back(keyOf({sides[0][i], sides[1][i]}, component, notes_).json());
      areEmptyValues = areEmptyValues && sides[0][i].hasEmptyValues && sides[1][i].hasEmptyValues;
    }
    step.list("keys", keys);
    if (!isJoin) return;
    constexpr std::array<std::string_view, 3> kTypes{"full", "left", "inner"};
    const auto type = static_cast<size_t>(numberOf(propertyOf(component.element, "JoinType")));
    if (type >= kTypes.size()) refuse(component, "Its JoinType is none of 0, 1 and 2.");
    step.text("type", kTypes[type]);
    const std::string nullsAreEqual = propertyOf(component.element, "TreatNullsAsEqual");
    if (nullsAreEqual.empty() || isTrue(nullsAreEqual) || areEmptyValues)
      step.flag("emptyKeysMatch", true);
  }

  // Each kind of component links an output column to its inputs' columns in its own way.
  static bool feeds(Role role, const InputField& input, Element output) {
    if (role == Role::Sort) return input.field.lineage == propertyOf(output, "SortColumnId");
    if (role == Role::MergeJoin)
      return input.column != nullptr &&
             textIn(input.column, "refId") == propertyOf(output, "InputColumnID");
    const std::string target = propertyOf(input.column, "OutputColumnLineageID");
    return !target.empty() &&
           (target == textIn(output, "lineageId") || target == textIn(output, "refId"));
  }

  void mapColumn(const Component& component, Element column, const Inputs& inputs,
                 MappedColumn& mapped, Field& field) {
    field = Field::ofOutputColumn(column);
    mapped.name = field.name;
    size_t sources = 0;
    for (const std::vector<InputField>& fields : inputs) {
      const auto found = std::ranges::find_if(
          fields, [&](const InputField& input) { return feeds(component.role, input, column); });
      mapped.from.push_back(found == fields.end() ? "" : found->field.name);
      if (found == fields.end() || sources++ > 0) continue;
      field.comparisonFlags |= found->field.comparisonFlags;
      field.hasEmptyValues = found->field.hasEmptyValues && component.role != Role::MergeJoin;
      field.hasMonthFirst =
          found->field.hasMonthFirst && (inputs.size() == 1 || component.role == Role::MergeJoin);
    }
    if (sources == 0 && (component.role == Role::Sort || component.role == Role::MergeJoin)) {
      refuse(component, fmt::format("Its output column {} comes from no input column.",
                                    inQuotes(field.alias)));
    }
  }

  std::vector<MappedColumn> destinationColumns(const Component& destination, Element input,
                                               const Port& port, std::vector<std::string> names) {
    const std::vector<InputField> fields = fieldsInto(destination, input, port);
    // A file has all of its columns. A table fills in those that it is not given.
    const bool hasAll = destination.role != Role::DatabaseDestination;
    if (names.empty()) {
      for (const Element column : listIn(input, "externalMetadataColumn"))
        names.push_back(textIn(column, "name"));
    }
    std::vector<MappedColumn> columns;
    for (const std::string& name : names) {
      const auto found = std::ranges::find_if(fields, [&](const InputField& other) {
        return other.column != nullptr && externalNameOf(other.column, input) == name;
      });
      if (found != fields.end() || hasAll)
        columns.push_back({.name = name, .from = {found == fields.end() ? "" : found->field.name}});
    }
    if (std::ranges::all_of(
            columns, [](const MappedColumn& column) { return column.from.front().empty(); })) {
      refuse(destination, "None of its columns is mapped.");
    }
    return columns;
  }

  // Has the last step write these columns, or adds a step that does.
  void endWith(const Component& target, const Port& port, std::vector<MappedColumn> columns) {
    if (steps_.empty()) {
      NewStep step{.columns = std::move(columns)};
      step.fields.text("name", newName(target.name))
          .text("op", "union")
          .texts("inputs", {port.node});
      steps_.push_back(std::move(step));
      return;
    }
    const std::vector<MappedColumn>& written = steps_.back().columns;
    for (MappedColumn& column : columns) {
      const auto found = std::ranges::find(written, column.from.front(), &MappedColumn::name);
      column.from = found != written.end() ? found->from
                                           : std::vector<std::string>(written.front().from.size());
    }
    steps_.back().columns = std::move(columns);
  }

  const Package& package_;
  const DataFlow& flow_;
  Notes& notes_;
  std::map<Element, std::optional<Port>> ports_;  // Nothing while it is being translated.
  std::vector<std::string> names_;
  std::vector<std::string> inputs_;
  std::vector<NewStep> steps_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::string translate(const Package& package, const DataFlow& flow, const Component& target,
                      Notes& notes) {
  return Translator(package, flow, notes).recipeFor(target);
}

}  // namespace riffle::ssis
