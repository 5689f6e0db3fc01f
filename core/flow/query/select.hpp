#pragma once

#include <span>
#include <string>
#include <vector>

#include "flow/plan.hpp"
#include "flow/query/sql_key.hpp"

// One step as a SELECT.
namespace riffle::query {

// A table or a step's result.
struct Relation {
  std::string label;  // As the recipe names it.
  std::string name;   // Quoted, like the columns.
  std::vector<std::string> columns;
  const Schema* schema;
};

struct SelectJob {
  const Step& step;
  const StepPlan& plan;
  std::span<const Relation> inputs;
  const Relation& output;
  std::span<const SqlKey> keys;
  const Dialect& dialect;
  bool isOrdered;  // Only the last step can be.
};

std::string selectStack(const SelectJob& job);
std::string selectJoin(const SelectJob& job);

// What both of those use.

std::string joined(const std::vector<std::string>& parts, std::string_view separator);
std::string indented(std::string_view text);

// "SELECT a, b", on as many lines as it needs.
std::string selectList(const std::vector<std::string>& items);

std::string orderBy(const std::vector<std::string>& terms);

// The expression, with an alias unless it already has that name.
std::string named(const std::string& expression, const std::string& name);

// A quoted name for a column of the query's own, which none of the job's columns has.
std::string helperName(std::string stem, const SelectJob& job);

// One input's value for an output column, cast if another input's is of another type.
std::string valueFor(const SelectJob& job, size_t column, size_t input,
                     std::string_view prefix = "");

}  // namespace riffle::query
