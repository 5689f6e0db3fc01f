#include "flow/plan.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/budget.hpp"
#include "flow/json_reader.hpp"

namespace riffle {
namespace {

class Planner {
 public:
  Planner(const Step& step, std::span<Table* const> tables) : step_(step), tables_(tables) {
    for (const Table* table : tables) {
      schemas_.push_back(&table->schema());
      finders_.emplace_back(table->schema());
    }
  }

  StepPlan plan() {
    for (size_t input = 0; input < tables_.size(); ++input) findKeys(input);
    plan_.layout = step_.columns ? chosenColumns(*step_.columns) : defaultColumns();
    plan_.layout.labelColumn = step_.labelColumn;
    makeSchema();
    if (!step_.columns && step_.operation != Operation::Join) noteMissingColumns();
    return std::move(plan_);
  }

 private:
  void findKeys(size_t input) {
    std::vector<size_t>& columns = plan_.keyColumns.emplace_back();
    if (schemas_[input]->empty()) {
      Diagnostic empty{.code = "empty-file",
                       .cause = "The file is empty, without even a header.",
                       .remedy = "Check that it was saved or exported whole.",
                       .place = tables_[input]->place()};
      if (step_.operation == Operation::Join || step_.operation == Operation::Sort)
        throw Error(empty);
      empty.cause += " It gives no rows.";
      plan_.notices.push_back(std::move(empty));
      return;
    }
    for (size_t key = 0; key < step_.keys.size(); ++key) {
      const std::vector<std::string>& names = step_.keys[key].columns;
      columns.push_back(findColumn(input, names[input], [&](const std::string& name) {
        std::vector<std::string> corrected = names;
        corrected[input] = name;
        return Edit{.path = fmt::format("{}/keys/{}/column", step_.path, key), .value = corrected};
      }));
    }
  }

  // `editFor` makes the change to the recipe that would use another name.
  template <typename MakeEdit>
  [[nodiscard]] size_t findColumn(size_t input, const std::string& name, MakeEdit editFor) const {
    if (const std::optional<size_t> column = finders_[input].find(name)) return *column;
    const std::vector<std::string> names = namesOf(*schemas_[input]);
    Diagnostic error{.code = "unknown-column",
                     .cause = fmt::format("There is no column {}, which {} asks for.",
                                          inQuotes(name), step_.place()),
                     .remedy = suggestionFor(name, names),
                     .place = tables_[input]->place()};
    if (const std::optional<std::string> closest = closestName(name, names)) {
      error.fixes = {
          {.label = fmt::format("Use {}", inQuotes(*closest)), .edits = {editFor(*closest)}}};
    }
    throw Error(error);
  }

  [[nodiscard]] Layout defaultColumns() const {
    if (step_.operation == Operation::Sort) return sameColumns(*schemas_.front());
    if (step_.operation != Operation::Join) return stackColumns(schemas_, plan_.keyColumns);
    JoinColumns sides = JoinColumns::Both;
    if (step_.join.type == JoinType::LeftOnly) sides = JoinColumns::LeftOnly;
    if (step_.join.type == JoinType::RightOnly) sides = JoinColumns::RightOnly;
    return joinColumns(*schemas_[kLeft], *schemas_[kRight], plan_.keyColumns, sides);
  }

  [[nodiscard]] Layout chosenColumns(std::span<const ColumnChoice> choices) const {
    Layout layout;
    for (const ColumnChoice& choice : choices) {
      const std::string path = fmt::format("{}/columns/{}/from", step_.path, layout.columns.size());
      const bool mayBeMissing =
          choice.isFromAny && std::ranges::any_of(finders_, [&](const ColumnFinder& finder) {
            return finder.find(choice.from.front().value_or("")).has_value();
          });
      OutputColumn& column = layout.columns.emplace_back(choice.name);
      column.from.resize(tables_.size());
      for (size_t input = 0; input < tables_.size(); ++input) {
        const std::optional<std::string>& name = choice.from[input];
        if (!name || schemas_[input]->empty() || (mayBeMissing && !finders_[input].find(*name)))
          continue;
        column.from[input] =
            static_cast<uint16_t>(findColumn(input, *name, [&](const std::string& other) {
              return Edit{.path = choice.isFromAny ? path : fmt::format("{}/{}", path, input),
                          .value = other};
            }));
      }
    }
    return layout;
  }

  // The right key shows only in rows that have no left one.
  [[nodiscard]] bool givesValues(const OutputColumn& column, size_t input) const {
    return !column.isJoinKey || input == kLeft || keeps(step_.join.type, JoinSide::Right);
  }

  void makeSchema() {
    Schema& schema = plan_.schema;
    for (const OutputColumn& output : plan_.layout.columns) {
      Column& column = schema.emplace_back(output.name);

      for (size_t input = 0; input < tables_.size(); ++input) {
        const std::optional<uint16_t> from = output.from[input];
        if (from && givesValues(output, input)) column.draw((*schemas_[input])[*from]);
      }
    }
    if (step_.labelColumn) schema.push_back({.name = *step_.labelColumn});
    const bool keepsNames = step_.columns || step_.operation == Operation::Sort;
    makeNamesUnique(schema, keepsNames ? NameClash::Exact : NameClash::IgnoringCase);

    if (schema.size() > kMostColumns) {
      throw Error({.code = "too-many-columns",
                   .cause = fmt::format("The result would have {}, and the limit is {}.",
                                        counted(schema.size(), "column"), grouped(kMostColumns)),
                   .remedy = "Pick fewer with \"columns\".",
                   .place = step_.place()});
    }
  }

  void noteMissingColumns() {
    for (size_t input = 0; input < tables_.size(); ++input) {
      if (schemas_[input]->empty()) continue;
      std::vector<std::string> missing;
      for (size_t i = 0; i < plan_.layout.columns.size(); ++i) {
        if (!plan_.layout.columns[i].from[input]) missing.push_back(plan_.schema[i].name);
      }
      if (missing.empty()) continue;
      plan_.notices.push_back(
          {.code = "missing-columns",
           .cause = fmt::format("It has no column {}, so its rows are empty there.",
                                listed(missing, "or")),
           .remedy = "If it has the same data under another name, map it with \"columns\".",
           .place = tables_[input]->place()});
    }
  }

  const Step& step_;
  std::span<Table* const> tables_;
  std::vector<const Schema*> schemas_;
  std::vector<ColumnFinder> finders_;
  StepPlan plan_;
};

}  // namespace

StepPlan planStep(const Step& step, std::span<Table* const> tables) {
  return Planner(step, tables).plan();
}

}  // namespace riffle
