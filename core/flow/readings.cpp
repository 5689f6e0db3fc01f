#include "flow/readings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "keys/date.hpp"
#include "keys/number.hpp"

namespace riffle {
namespace {

// Unsettled if neither is settled, Mixed if they differ.
Reading combine(Reading a, Reading b) {
  if (a == Reading::Unsettled || a == b) return b;
  return b == Reading::Unsettled ? a : Reading::Mixed;
}

std::vector<Fix> readingFixes(const Step& step, size_t key, KeyType type) {
  const auto fix = [&](std::string label, std::string_view field, std::string value) {
    return Fix{.label = std::move(label),
               .edits = {{.path = fmt::format("{}/keys/{}/{}", step.path, key, field),
                          .value = std::move(value)}}};
  };
  if (type == KeyType::Date) {
    return {fix("Day first", "dateOrder", "dmy"), fix("Month first", "dateOrder", "mdy"),
            fix("Compare as text", "as", "text")};
  }
  return {fix("Decimal point", "decimal", "."), fix("Decimal comma", "decimal", ","),
          fix("Compare as text", "as", "text")};
}

}  // namespace

void Readings::give(std::span<const Origin> origins, KeyType type, Reading reading) {
  for (const Origin origin : origins) {
    surveys_[{origin, type}] = {.reading = reading, .isGiven = true, .isDone = true};
  }
}

void Readings::apply(std::span<const Origin> origins, KeyColumn& key) const {
  key.reading = Reading::Unsettled;
  key.isReadingGiven = true;
  for (const Origin origin : origins) {
    const auto found = surveys_.find({origin, key.options.type});
    if (found == surveys_.end() || !found->second.isDone || found->second.isInDoubt()) {
      key.reading = Reading::Unsettled;
      break;
    }
    key.reading = combine(key.reading, found->second.reading);
    key.isReadingGiven = key.isReadingGiven && found->second.isGiven;
  }
  if (key.reading == Reading::Unsettled || key.reading == Reading::Mixed)
    key.isReadingGiven = false;
}

Task Readings::settle(ReadingQuestion question, std::vector<Diagnostic>& notices) {
  for (const Origin origin : question.origins) co_await survey(origin, question.type);
  fallBack(question, notices);
}

Task Readings::survey(Origin origin, KeyType type) {
  Survey& survey = surveys_[{origin, type}];
  if (survey.isDone) co_return;
  Table& table = *files_[origin.input];
  if (type == KeyType::Number && table.schema()[origin.column].kinds.hasAny(kNumberKinds)) {
    survey = {.reading = Reading::DecimalPoint, .isTyped = true, .isDone = true};
    co_return;
  }
  SplitRow split(table.schema().size(), origin.column + 1);
  ByteBuffer unquoted;
  const std::unique_ptr<RowStream> rows = table.open();
  for (RowBatch batch; survey.reading == Reading::Unsettled && rows->next(batch);) {
    for (const Row& row : batch) {
      if (survey.reading != Reading::Unsettled) break;
      split.assign(row.text);
      note(unicode::trim(valueOf(split.field(origin.column), unquoted)), row.line, type, survey);
    }
    co_await pause();
  }
  survey.isDone = true;
}

void Readings::note(std::string_view value, uint64_t line, KeyType type, Survey& survey) {
  Evidence evidence;
  if (type == KeyType::Number) {
    evidence = NumberParser().parse(value).value_or(Number{}).evidence;
  } else if (const std::optional<Date> date = parseDate(value)) {
    evidence = date->evidence;
    if (!survey.separators.contains(date->separator)) survey.separators += date->separator;
  }
  survey.reading = evidence.onlyReading;
  if (evidence.isAmbiguous && survey.firstAmbiguous.empty()) {
    survey.firstAmbiguous = value;
    survey.firstAmbiguousLine = line;
  }
}

void Readings::fallBack(const ReadingQuestion& question, std::vector<Diagnostic>& notices) {
  Reading others = Reading::Unsettled;
  std::string separators;
  std::vector<Origin> inDoubt;
  for (const Origin origin : question.origins) {
    const Survey& survey = surveys_[{origin, question.type}];
    if (!survey.isTyped) others = combine(others, survey.reading);
    separators += survey.separators;
    if (survey.isInDoubt() && !std::ranges::contains(inDoubt, origin)) inDoubt.push_back(origin);
  }
  if (inDoubt.empty()) return;
  const bool isDate = question.type == KeyType::Date;

  if (others != Reading::Unsettled && others != Reading::Mixed) {
    for (const Origin origin : inDoubt) {
      surveys_[{origin, question.type}].reading = others;
      if (!isDate) continue;
      notices.push_back(doubtAbout(origin, question));
      notices.back().cause += fmt::format(" It was read {} first, like the other inputs.",
                                          others == Reading::DayFirst ? "day" : "month");
    }
  } else if (isDate) {
    Diagnostic doubt = doubtAbout(inDoubt.front(), question);
    const bool areSpelledAlike =
        separators.find_first_not_of(separators.front()) == std::string::npos;
    if (question.step.operation != Operation::Join || others == Reading::Mixed ||
        !areSpelledAlike || question.hasPromisedInput) {
      throw Error(doubt);
    }
    // The origins stay unsettled, so that a later step whose result depends on it still asks.
    doubt.cause += " The same rows match either way, and they are ordered as day first.";
    notices.push_back(std::move(doubt));
  } else {
    goByDelimiters(question, inDoubt, notices);
  }
}

void Readings::goByDelimiters(const ReadingQuestion& question, std::span<const Origin> inDoubt,
                              std::vector<Diagnostic>& notices) {
  const auto usualFor = [this](Origin origin) {
    const bool hasSemicolons =
        files_[origin.input]->reading().sniffed.framing.dialect.delimiter == ";";
    return hasSemicolons ? Reading::DecimalComma : Reading::DecimalPoint;
  };
  Reading all = Reading::Unsettled;
  for (const Origin origin : inDoubt) all = combine(all, usualFor(origin));
  if (all == Reading::Mixed) {
    // `auto` matches numbers by spelling. Left unsettled, both sides are read alike, so they do.
    const bool matchesBySpelling = question.step.operation == Operation::Join &&
                                   !question.hasPromisedInput &&
                                   question.step.keys[question.key].options.type == KeyType::Auto;
    if (matchesBySpelling && inDoubt.size() == question.origins.size()) return;
    notices.push_back(doubtAbout(inDoubt.front(), question));
    notices.back().cause +=
        " Semicolon files were read with a decimal comma, and the others with a point.";
  }
  for (const Origin origin : inDoubt) surveys_[{origin, question.type}].reading = usualFor(origin);
}

Diagnostic Readings::doubtAbout(Origin origin, const ReadingQuestion& question) const {
  const Survey& survey = surveys_.at({origin, question.type});
  const Table& file = *files_[origin.input];
  const bool isDate = question.type == KeyType::Date;
  return {.code = isDate ? "ambiguous-dates" : "ambiguous-numbers",
          .cause = fmt::format("No value in column {} shows whether {} has {}.",
                               inQuotes(file.schema()[origin.column].name),
                               inQuotes(survey.firstAmbiguous),
                               isDate ? "its day or its month first" : "decimals or thousands"),
          .remedy = isDate ? R"(Set the key's "dateOrder" to "dmy" or "mdy".)"
                           : R"(Set the key's "decimal" to "." or ",".)",
          .place = file.place(),
          .line = survey.firstAmbiguousLine,
          .fixes = readingFixes(question.step, question.key, question.type)};
}

Diagnostic readingsConflict(const Step& step, KeyType type, const ReadingsConflict& conflict) {
  const bool isDate = type == KeyType::Date;
  return {.code = "mixed-readings",
          .cause = fmt::format(
              "The key column mixes {}, so values that fit both cannot be read "
              "safely. That shows at {}.",
              isDate ? "day-first and month-first dates" : "decimal points and decimal commas",
              inQuotes(conflict.value)),
          .remedy = fmt::format(R"(Set the key's "{}". Files of both kinds can be ordered only by )"
                                R"(a step that has each as an input of its own.)",
                                isDate ? "dateOrder" : "decimal"),
          .place = conflict.place,
          .line = conflict.line,
          .fixes = readingFixes(step, conflict.key, type)};
}

}  // namespace riffle
