#include <fmt/format.h>

#include "flow/query/select.hpp"

namespace riffle::query {
namespace {

constexpr std::array<std::string_view, 2> kAliases{"l.", "r."};

bool countsRows(const JoinOptions& join) {
  return join.matches == Matches::Pair ||
         (join.matches == Matches::First && keeps(join.type, JoinSide::Both));
}

class JoinSelect {
 public:
  explicit JoinSelect(const SelectJob& job)
      : job_(job),
        options_(job.step.join),
        keepsLeft_(keeps(options_.type, JoinSide::Left)),
        keepsRight_(keeps(options_.type, JoinSide::Right)),
        keepsPairs_(keeps(options_.type, JoinSide::Both)),
        isNumbered_(countsRows(options_)),
        nth_(helperName(isNumbered_ ? "nth" : "present", job)) {}

  [[nodiscard]] std::string text() const {
    std::vector<std::string> items;
    items.reserve(job_.output.columns.size());
    for (size_t column = 0; column < job_.output.columns.size(); ++column) {
      items.push_back(named(column < job_.plan.layout.columns.size() ? value(column) : indicator(),
                            job_.output.columns[column]));
    }
    constexpr std::array<std::string_view, 4> kKinds{"INNER", "LEFT", "RIGHT", "FULL"};
    return fmt::format("{}\nFROM {} AS l\n{} JOIN {} AS r\n  ON {}{}{}", selectList(items),
                       source(kLeft), kKinds[(keepsLeft_ ? 1 : 0) + (keepsRight_ ? 2 : 0)],
                       source(kRight), condition(), filter(), order());
  }

 private:
  // Whether each side needs a column that is NULL only where it has no row.
  [[nodiscard]] bool isMarked() const {
    return isNumbered_ || !keepsPairs_ || job_.step.labelColumn;
  }
  [[nodiscard]] std::string mark(size_t side) const { return std::string(kAliases[side]) + nth_; }

  [[nodiscard]] std::string keyValue(size_t key, size_t side, std::string_view alias) const {
    return job_.keys[key].valueOf(
        std::string(alias) + job_.inputs[side].columns[job_.plan.keyColumns[side][key]], side);
  }

  [[nodiscard]] std::string source(size_t side) const {
    if (!isMarked()) return job_.inputs[side].name;
    std::vector<std::string> keys;
    keys.reserve(job_.keys.size());
    for (size_t key = 0; key < job_.keys.size(); ++key) keys.push_back(keyValue(key, side, ""));
    const std::string number =
        isNumbered_ ? fill("ROW_NUMBER() OVER (PARTITION BY {0} ORDER BY {0})", joined(keys, ", "))
                    : "1";
    return fmt::format("(SELECT *, {} AS {} FROM {})", number, nth_, job_.inputs[side].name);
  }

  [[nodiscard]] std::string value(size_t column) const {
    const OutputColumn& output = job_.plan.layout.columns[column];
    std::string left = valueFor(job_, column, kLeft, kAliases[kLeft]);
    std::string right = valueFor(job_, column, kRight, kAliases[kRight]);
    if (!output.from[kLeft]) return right;
    if (!output.from[kRight] || (output.isJoinKey && !keepsRight_)) return left;
    const bool isText = job_.plan.schema[column].kinds.hasAny({Kind::Text, Kind::Untyped});
    if (!output.isJoinKey && isText)
      return fmt::format("COALESCE(NULLIF({}, ''), {})", job_.dialect.asText(left),
                         job_.dialect.asText(right));
    return fmt::format("COALESCE({}, {})", left, right);
  }

  [[nodiscard]] std::string indicator() const {
    return fmt::format(
        "CASE WHEN {} IS NULL THEN 'right' WHEN {} IS NULL THEN 'left' ELSE 'both' END",
        mark(kLeft), mark(kRight));
  }

  [[nodiscard]] std::string condition() const {
    std::vector<std::string> parts;
    parts.reserve(job_.keys.size() + 1);
    for (size_t key = 0; key < job_.keys.size(); ++key) {
      parts.push_back(job_.keys[key].equality(keyValue(key, kLeft, kAliases[kLeft]),
                                              keyValue(key, kRight, kAliases[kRight]),
                                              options_.emptyKeysMatch));
    }
    if (options_.matches == Matches::Pair) parts.push_back(mark(kLeft) + " = " + mark(kRight));
    return joined(parts, "\n  AND ");
  }

  [[nodiscard]] std::string filter() const {
    if (keepsPairs_ && options_.matches != Matches::First) return {};
    std::vector<std::string> parts;
    if (keepsPairs_) parts.push_back(mark(kRight) + " = 1");
    if (keepsLeft_) parts.push_back(mark(kRight) + " IS NULL");
    if (keepsRight_) parts.push_back(mark(kLeft) + " IS NULL");
    return "\nWHERE " + joined(parts, " OR ");
  }

  [[nodiscard]] std::string order() const {
    if (!job_.isOrdered || options_.keepsLeftOrder) return {};
    std::vector<std::string> terms;
    for (size_t key = 0; key < job_.keys.size(); ++key) {
      std::string value = keyValue(key, kLeft, kAliases[kLeft]);
      if (keepsRight_)
        value =
            fmt::format("COALESCE({},\n    {})", value, keyValue(key, kRight, kAliases[kRight]));
      for (const std::string& term : job_.keys[key].orderTerms(value)) terms.push_back(term);
    }
    return orderBy(terms);
  }

  const SelectJob& job_;
  const JoinOptions& options_;
  bool keepsLeft_;
  bool keepsRight_;
  bool keepsPairs_;
  bool isNumbered_;  // Each side's rows are counted within their key.
  std::string nth_;
};

}  // namespace

std::string selectJoin(const SelectJob& job) { return JoinSelect(job).text(); }

}  // namespace riffle::query
