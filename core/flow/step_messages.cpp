#include "flow/step_messages.hpp"

#include <utility>

#include <fmt/format.h>

namespace riffle {
namespace {

using Places = std::span<const std::string>;

Edit stepEdit(const Step& step, std::string_view field, decltype(Edit::value) value) {
  return {.path = fmt::format("{}/{}", step.path, field), .value = std::move(value)};
}

Edit keyEdit(const Step& step, size_t key, std::string_view field, decltype(Edit::value) value) {
  return stepEdit(step, fmt::format("keys/{}/{}", key, field), std::move(value));
}

Fix stepFix(const Step& step, std::string label, std::string_view field, std::string value) {
  return {.label = std::move(label), .edits = {stepEdit(step, field, std::move(value))}};
}

// "3 rows of a.csv and 1 row of b.csv"
std::string rowsOfEach(std::array<uint64_t, 2> rows, Places places, std::string_view noun = "row") {
  std::string text;
  for (const size_t side : {kLeft, kRight}) {
    if (rows[side] == 0) continue;
    text += fmt::format("{}{} of {}", text.empty() ? "" : " and ", counted(rows[side], noun),
                        places[side]);
  }
  return text;
}

std::string mostCrowded(const JoinTally& tally) {
  std::string text;
  for (const CrowdedKey& key : tally.mostCrowded) {
    text += fmt::format("{}{} ({} × {} rows)", text.empty() ? "" : ", ", inQuotes(key.key),
                        grouped(key.rows[kLeft]), grouped(key.rows[kRight]));
  }
  return text;
}

constexpr std::string_view kManyToManyRemedy =
    R"(Add a key, set "matches" to "first" or "pair", or confirm it with "expect": "many-to-many".)";

std::vector<Fix> manyToManyFixes(const Step& step) {
  return {stepFix(step, "Take the first match", "matches", "first"),
          stepFix(step, "Pair rows off", "matches", "pair"),
          stepFix(step, "Keep every combination", "expect", "many-to-many")};
}

std::vector<std::string> namesOf(Ignored ignored) {
  std::vector<std::string> names;
  for (const auto& [name, member] : kIgnoredNames) {
    if (ignored.*member) names.emplace_back(name);
  }
  return names;
}

Diagnostic nearMiss(const Step& step, const NearMiss& miss, Places places) {
  std::string what = miss.ignoresSpelling ? "number spelling" : "";
  const std::vector<std::string> names = namesOf(miss.ignored);
  for (const std::string& name : names) {
    if (!what.empty()) what += &name == &names.back() ? " and " : ", ";
    what += name == "case" ? "letter case" : name;
  }
  Fix fix{.label = miss.ignoresSpelling ? "Compare as numbers" : "Ignore " + what};
  for (const size_t key : miss.keys) {
    fix.edits.push_back(
        miss.ignoresSpelling
            ? keyEdit(step, key, "as", std::string("number"))
            : keyEdit(step, key, "ignore", namesOf(step.keys[key].options.ignored | miss.ignored)));
  }
  const std::string sample = miss.sampledOneIn == 1 ? ""
                                                    : fmt::format("In a sample of 1 key in {}, ",
                                                                  grouped(miss.sampledOneIn));
  return {.code = "near-miss",
          .cause = fmt::format("{}{} would match if {} were ignored, such as {} and {}.", sample,
                               rowsOfEach(miss.rows, places, "more row"), what,
                               inQuotes(miss.example[kLeft]), inQuotes(miss.example[kRight])),
          .remedy = miss.ignoresSpelling
                        ? R"(Set the key's "as" to "number".)"
                        : fmt::format(R"(Add {} to the key's "ignore".)", listed(names)),
          .fixes = {std::move(fix)}};
}

void addLeftOut(const Step& step, const JoinTally& tally, Places places,
                std::vector<Diagnostic>& notices) {
  const JoinType type = step.join.type;
  const bool keepsMatches = keeps(type, JoinSide::Both);
  for (const size_t side : {kLeft, kRight}) {
    const SideCounts& counts = tally.sides[side];
    if (counts.unmatched == 0 || keeps(type, static_cast<JoinSide>(side))) continue;
    const bool keepsOtherSide = keeps(type, static_cast<JoinSide>(1 - side));
    std::string wider = keepsOtherSide ? "full" : std::string(kJoinSideNames[side]);
    if (!keepsMatches) wider = "unmatched";
    std::string details;
    if (!counts.unmatchedExamples.empty())
      details += ", such as " + listed(counts.unmatchedExamples);
    if (counts.emptyKeys > 0 && !step.emptyKeysMatch) {
      details += fmt::format(" ({} with an empty key)", grouped(counts.emptyKeys));
    }
    notices.push_back(
        {.code = "rows-left-out",
         .cause = fmt::format("Left out {} of {} with no match{}.",
                              counted(counts.unmatched, "row"), places[side], details),
         .remedy = fmt::format(R"(To keep them, set "type" to "{}".)", wider),
         .fixes = {stepFix(step, "Keep them", "type", wider)}});
  }
  if (!keepsMatches && tally.pairs > 0) {
    const std::string rows =
        rowsOfEach({tally.sides[kLeft].matched, tally.sides[kRight].matched}, places);
    notices.push_back({.code = "matches-left-out",
                       .cause = fmt::format("Left out the rows that match: {}.", rows),
                       .remedy = R"(To keep them, set "type" to "full".)",
                       .fixes = {stepFix(step, "Keep them", "type", "full")}});
  }
}

void addJoinNotices(const Step& step, const JoinTally& tally, Places places,
                    std::vector<Diagnostic>& notices) {
  if (tally.pairs == 0 && tally.rowsIn() > 0) {
    std::string cause = "NO ROWS MATCH.";
    for (const size_t side : {kLeft, kRight}) {
      const std::vector<std::string>& examples = tally.sides[side].unmatchedExamples;
      cause += examples.empty()
                   ? fmt::format(" There are no keys in {}.", places[side])
                   : fmt::format(" Keys in {} include {}.", places[side], listed(examples));
    }
    notices.push_back({.code = "no-matches",
                       .cause = std::move(cause),
                       .remedy = "Check that the key columns hold the same kind of value."});
  }
  for (const NearMiss& miss : tally.nearMisses) notices.push_back(nearMiss(step, miss, places));
  if (tally.crowdedKeyCount > 0 && !step.join.expect && keeps(step.join.type, JoinSide::Both)) {
    notices.push_back(
        {.code = "many-to-many",
         .cause = fmt::format(
             "The join is many-to-many: rows multiply for {} repeated on both sides, most for {}.",
             counted(tally.crowdedKeyCount, "key"), mostCrowded(tally)),
         .remedy = std::string(kManyToManyRemedy),
         .fixes = manyToManyFixes(step)});
  }
  if (const uint64_t duplicates = tally.sides[kRight].duplicates; duplicates > 0) {
    notices.push_back(
        {.code = "duplicates",
         .cause = fmt::format("Left out {} of {}, taking the first match of each key.",
                              counted(duplicates, "duplicate row"), places[kRight]),
         .remedy = R"(To keep them, remove "matches".)",
         .fixes = {{.label = "Keep them", .edits = {stepEdit(step, "matches", {})}}}});
  }
  addLeftOut(step, tally, places, notices);
}

void addMisfits(const Step& step, const StepReport& report, Places places,
                std::vector<Diagnostic>& notices) {
  for (size_t input = 0; input < report.inputs.size(); ++input) {
    const std::vector<Misfits>& misfits = report.inputs[input].misfits;
    for (size_t key = 0; key < misfits.size(); ++key) {
      if (misfits[key].count == 0) continue;
      std::vector<std::string> emptyValues = step.keys[key].options.emptyValues;
      emptyValues.push_back(misfits[key].firstValue);
      const std::string first = inQuotes(misfits[key].firstValue);
      notices.push_back(
          {.code = "misfit-keys",
           .cause = fmt::format("Column {} has {} that cannot be read as a {}, first {}. Such "
                                "values sort after the others, as text.",
                                inQuotes(step.keys[key].columns[input]),
                                counted(misfits[key].count, "value"),
                                kKeyTypeNames[static_cast<size_t>(report.keyTypes[key])], first),
           .remedy =
               R"(Correct them, list them in the key's "emptyValues", or set its "as" to "text".)",
           .place = places[input],
           .line = misfits[key].firstLine,
           .fixes = {{.label = fmt::format("Treat {} as empty", first),
                      .edits = {keyEdit(step, key, "emptyValues", emptyValues)}},
                     {.label = "Compare as text",
                      .edits = {keyEdit(step, key, "as", std::string("text"))}}}});
    }
  }
}

// How the two rows that broke a promise compare by one key alone.
struct Comparison {
  bool areInOrder;
  bool haveMisfit;
};

Comparison compareBy(KeyColumn key, const Table& table, const BrokenPromise& broken) {
  if (key.reading == Reading::Unsettled) {
    key.reading = key.options.type == KeyType::Date ? Reading::DayFirst : Reading::DecimalPoint;
  }
  key.isReadingGiven = true;
  KeyEncoder encoder(table, {key});
  const auto primaryOf = [&](const std::string& row) {
    const ByteBuffer text(row);
    ByteBuffer bytes;
    const size_t size = encoder.append({.text = text.view()}, bytes).primarySize;
    return std::string(bytes.view().substr(0, size));
  };
  const bool areInOrder = primaryOf(broken.earlierRow) <= primaryOf(broken.laterRow);
  return {.areInOrder = areInOrder, .haveMisfit = encoder.misfits().front().count > 0};
}

// The first key by which the two rows are out of order.
size_t decidingKey(const KeyEncoder& encoder, const BrokenPromise& broken) {
  const std::vector<KeyColumn>& keys = encoder.keys();
  size_t key = 0;
  while (key + 1 < keys.size() && compareBy(keys[key], encoder.table(), broken).areInOrder) ++key;
  return key;
}

}  // namespace

std::vector<Diagnostic> noticesFor(const Step& step, const StepReport& report, Places places) {
  std::vector<Diagnostic> notices;
  if (report.join) addJoinNotices(step, *report.join, places, notices);
  uint64_t duplicates = 0;
  for (const StepInputReport& input : report.inputs) duplicates += input.counts.duplicates;
  if (duplicates > 0 && !report.join) {
    notices.push_back(
        {.code = "duplicates",
         .cause = fmt::format("Left out {}, keeping the first of each key.",
                              counted(duplicates, "duplicate row")),
         .remedy = R"(To keep them, remove "distinct".)",
         .fixes = {{.label = "Keep them", .edits = {stepEdit(step, "distinct", {})}}}});
  }
  for (Diagnostic& notice : notices) notice.place = step.place();
  addMisfits(step, report, places, notices);
  return notices;
}

Diagnostic brokenPromise(const Step& step, const Input& input, const KeyEncoder& encoder,
                         const BrokenPromise& broken) {
  const auto describe = [&](const std::string& row) {
    return inQuotes(encoder.describe(ByteBuffer(row).view()));
  };
  Diagnostic error{
      .code = "not-sorted",
      .cause = fmt::format("The input is marked as sorted, but {} comes after {}.",
                           describe(broken.laterRow), describe(broken.earlierRow)),
      .remedy = R"(Remove "sorted", and Riffle sorts it.)",
      .place = encoder.table().place(),
      .line = broken.line,
      .fixes = {{.label = "Sort it", .edits = {{.path = input.options.path + "/sorted"}}}}};

  const size_t key = decidingKey(encoder, broken);
  std::vector<std::string> fitting;
  for (const KeyType type :
       {KeyType::Text, KeyType::Natural, KeyType::Number, KeyType::Date, KeyType::Bytes}) {
    KeyColumn other = encoder.keys()[key];
    if (std::exchange(other.options.type, type) == type) continue;
    other.reading = Reading::Unsettled;
    const Comparison comparison = compareBy(other, encoder.table(), broken);
    if (!comparison.areInOrder || comparison.haveMisfit) continue;
    const std::string& name = fitting.emplace_back(kKeyTypeNames[static_cast<size_t>(type)]);
    error.fixes.push_back(
        {.label = "Compare as " + name, .edits = {keyEdit(step, key, "as", name)}});
  }
  if (!fitting.empty()) {
    error.cause +=
        fmt::format(R"( These two would be in order with "as": {}.)", listed(fitting, "or"));
  }
  return error;
}

Diagnostic datesOrCodes(const Step& step, size_t key, const std::string& example) {
  return {
      .code = "dates-or-codes",
      .cause = fmt::format("Keys such as {} were read as dates that end in a two-digit year.",
                           inQuotes(example)),
      .remedy =
          R"(If they are codes, versions or start with the year, set the key's "as" to "natural".)",
      .place = step.place(),
      .fixes = {
          {.label = "They are not", .edits = {keyEdit(step, key, "as", std::string("natural"))}},
          {.label = "They are dates", .edits = {keyEdit(step, key, "as", std::string("date"))}}}};
}

Diagnostic repeatedKey(const Step& step, const std::string& place, const RepeatedKey& repeat) {
  const auto expected = static_cast<size_t>(step.join.expect.value_or(Cardinality::OneToOne));
  return {.code = "repeated-key",
          .cause =
              fmt::format("The key {} is also on line {}, but {} expects {}.", inQuotes(repeat.key),
                          repeat.firstLine, step.place(), kCardinalityNames[expected]),
          .remedy = R"(Remove the repeat, add a key, or change "expect".)",
          .place = place,
          .line = repeat.line,
          .fixes = {{.label = "Allow repeats", .edits = {stepEdit(step, "expect", {})}}}};
}

Diagnostic runawayJoin(const Step& step, const JoinTally& tally) {
  return {
      .code = "runaway-join",
      .cause = fmt::format("This many-to-many join would make {} out of {}. The worst keys: {}.",
                           counted(tally.rowsOut(step.join.type), "row"), grouped(tally.rowsIn()),
                           mostCrowded(tally)),
      .remedy = std::string(kManyToManyRemedy),
      .place = step.place(),
      .fixes = manyToManyFixes(step)};
}

}  // namespace riffle
