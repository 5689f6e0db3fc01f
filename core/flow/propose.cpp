#include "flow/propose.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "flow/key_guess.hpp"
#include "ops/layout.hpp"

namespace riffle {
namespace {

using Group = std::vector<NamedTable>;

// One column in four may be new or gone, as between two months' exports.
bool haveSameColumns(const Schema& a, const Schema& b) {
  const ColumnFinder finder(b);
  const auto shared = static_cast<size_t>(std::ranges::count_if(
      a, [&](const Column& column) { return finder.find(column.name).has_value(); }));
  return a.empty() || b.empty() || 4 * shared >= 3 * std::max(a.size(), b.size());
}

const NamedTable& widestOf(const Group& group) {
  return *std::ranges::max_element(
      group, {}, [](const NamedTable& file) { return file.table->schema().size(); });
}

std::vector<Group> groupByColumns(std::span<const NamedTable> files) {
  std::vector<Group> groups;
  for (const NamedTable& file : files) {
    const auto group = std::ranges::find_if(groups, [&](const Group& other) {
      return haveSameColumns(widestOf(other).table->schema(), file.table->schema());
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(file);
  }
  return groups;
}

// The first column that all files have, or else each file's own first column.
std::vector<std::string> sortKeyOf(const Group& group) {
  std::vector<ColumnFinder> finders;
  std::vector<std::string> firstColumns;
  for (const NamedTable& file : group) {
    const Schema& schema = file.table->schema();
    if (!schema.empty()) finders.emplace_back(schema);
    firstColumns.push_back(schema.empty() ? "" : schema.front().name);
  }
  for (const Column& column : widestOf(group).table->schema()) {
    const auto hasIt = [&](const ColumnFinder& finder) {
      return finder.find(column.name).has_value();
    };
    if (std::ranges::all_of(finders, hasIt)) return {group.size(), column.name};
  }
  return firstColumns;
}

class Proposer {
 public:
  explicit Proposer(std::span<const NamedTable> files) {
    for (const NamedTable& file : files) names_.insert(file.name);
  }

  std::string stack(const Group& group, Operation operation, std::string reason) {
    if (operation != Operation::Union)
      operation = group.size() == 1 ? Operation::Sort : Operation::Merge;
    ProposedStep step{.operation = operation, .reason = std::move(reason)};
    for (const NamedTable& file : group) step.inputs.push_back(file.name);
    if (operation != Operation::Union) step.keys = {sortKeyOf(group)};
    return add(std::move(step));
  }

  void join(const std::vector<Group>& groups) {
    std::string left = nameOf(groups.front());
    TableProfile leftProfile =
        profileOf(*widestOf(groups.front()).table, widestOf(groups.front()).name);
    for (const Group& group : std::span(groups).subspan(1)) {
      const std::string right = nameOf(group);
      const TableProfile rightProfile = profileOf(*widestOf(group).table, widestOf(group).name);
      const KeyGuess guess =
          guessJoinKeys(leftProfile, rightProfile)
              .value_or(KeyGuess{
                  .keys = {{.left = 0, .right = 0}},
                  .reason = fmt::format(
                      "No column of {} is plainly a key to {}. Please choose one.", left, right)});

      ProposedStep step{
          .operation = Operation::Join, .inputs = {left, right}, .reason = guess.reason};
      KeyColumnsByInput keyColumns(2);
      for (const KeyGuess::Pair key : guess.keys) {
        step.keys.push_back({leftProfile[key.left].name, rightProfile[key.right].name});
        keyColumns[kLeft].push_back(key.left);
        keyColumns[kRight].push_back(key.right);
      }
      left = add(std::move(step));
      leftProfile = joined(leftProfile, rightProfile, keyColumns);
    }
  }

  std::vector<ProposedStep> take() { return std::move(steps_); }

 private:
  std::string nameOf(const Group& group) {
    if (group.size() == 1) return group.front().name;
    return stack(group, Operation::Merge,
                 fmt::format("These {} files have the same columns.", group.size()));
  }

  // The columns of a join's result, each with the profile that it had in its file.
  static TableProfile joined(const TableProfile& left, const TableProfile& right,
                             const KeyColumnsByInput& keys) {
    const auto schemaOf = [](const TableProfile& profile) {
      Schema schema;
      for (const ColumnProfile& column : profile) schema.push_back({.name = column.name});
      return schema;
    };
    TableProfile profile;
    for (const OutputColumn& column :
         joinColumns(schemaOf(left), schemaOf(right), keys, JoinColumns::Both).columns) {
      const std::optional<uint16_t> fromLeft = column.from[kLeft];
      profile.push_back(fromLeft ? left[*fromLeft] : right[column.from[kRight].value_or(0)]);
    }
    Schema schema = schemaOf(profile);
    makeNamesUnique(schema, NameClash::IgnoringCase);
    for (size_t i = 0; i < profile.size(); ++i) profile[i].name = schema[i].name;
    return profile;
  }

  std::string add(ProposedStep step) {
    constexpr std::array<std::string_view, 4> kStems{"sorted", "merged", "stacked", "joined"};
    const std::string_view stem = kStems[static_cast<size_t>(step.operation)];
    step.name = stem;
    for (int number = 2; !names_.insert(step.name).second; ++number) {
      step.name = fmt::format("{} {}", stem, number);
    }
    steps_.push_back(std::move(step));
    return steps_.back().name;
  }

  std::unordered_set<std::string> names_;
  std::vector<ProposedStep> steps_;
};

}  // namespace

std::vector<ProposedStep> propose(std::span<const NamedTable> files,
                                  std::optional<Operation> operation) {
  if (files.empty()) return {};
  Proposer proposer(files);
  std::vector<Group> groups;
  if (!operation) groups = groupByColumns(files);
  if (operation == Operation::Join) {
    for (const NamedTable& file : files) {
      if (!file.table->schema().empty()) groups.push_back({file});
    }
  }
  if (groups.size() > 1) {
    proposer.join(groups);
  } else {
    std::string reason = files.size() == 1
                             ? "With one file, the job is a sort."
                             : fmt::format("These {} files have the same columns.", files.size());
    proposer.stack({files.begin(), files.end()}, operation.value_or(Operation::Merge),
                   operation ? "" : std::move(reason));
  }
  return proposer.take();
}

}  // namespace riffle
