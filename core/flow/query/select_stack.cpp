#include <fmt/format.h>

#include "flow/query/select.hpp"

namespace riffle::query {
namespace {

std::string branchOf(const SelectJob& job, size_t input, const std::vector<std::string>& keyNames,
                     const std::string& inputName) {
  const Relation& relation = job.inputs[input];
  std::vector<std::string> items;
  for (size_t column = 0; column < job.output.columns.size(); ++column) {
    const bool isLabel = column == job.plan.layout.columns.size();
    items.push_back(
        named(isLabel ? job.dialect.literal(relation.label) : valueFor(job, column, input),
              job.output.columns[column]));
  }
  for (size_t key = 0; key < keyNames.size(); ++key) {
    items.push_back(
        named(job.keys[key].valueOf(relation.columns[job.plan.keyColumns[input][key]], input),
              keyNames[key]));
  }
  if (!inputName.empty()) items.push_back(named(std::to_string(input + 1), inputName));
  return selectList(items) + "\nFROM " + relation.name;
}

}  // namespace

std::string selectStack(const SelectJob& job) {
  const Step& step = job.step;
  const bool isOrdered = job.isOrdered && !job.keys.empty();
  std::vector<std::string> keyNames;
  for (size_t key = 0; (isOrdered || step.distinct) && key < job.keys.size(); ++key) {
    keyNames.push_back(helperName(fmt::format("key_{}", key + 1), job));
  }
  const std::string inputName =
      keyNames.empty() || job.inputs.size() == 1 ? "" : helperName("input", job);
  std::vector<std::string> branches;
  for (size_t input = 0; input < job.inputs.size(); ++input) {
    // An empty file has no columns, and would have no table.
    if (!job.inputs[input].columns.empty())
      branches.push_back(branchOf(job, input, keyNames, inputName));
  }
  std::string rows = joined(branches, "\nUNION ALL\n");
  if (keyNames.empty()) return rows;

  std::string filter;
  if (step.distinct) {
    const std::string nth = helperName("nth", job);
    const std::string keys = joined(keyNames, ", ");
    rows = fmt::format(
        "SELECT *, ROW_NUMBER() OVER (PARTITION BY {} ORDER BY {}) AS {}\nFROM (\n{}\n) AS keyed",
        keys, inputName.empty() ? keys : inputName, nth, indented(rows));
    filter = fmt::format("\nWHERE {} = 1", nth);
    if (!step.emptyKeysMatch)
      filter += fmt::format(" OR {} IS NULL", joined(keyNames, " IS NULL OR "));
  }
  std::vector<std::string> terms;
  for (size_t key = 0; key < keyNames.size(); ++key) {
    for (const std::string& term : job.keys[key].orderTerms(keyNames[key])) terms.push_back(term);
  }
  if (!inputName.empty()) terms.push_back(inputName);
  return fmt::format("{}\nFROM (\n{}\n) AS stacked{}{}", selectList(job.output.columns),
                     indented(rows), filter, isOrdered ? orderBy(terms) : "");
}

}  // namespace riffle::query
