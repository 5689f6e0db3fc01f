#include "flow/readings.hpp"

#include <format>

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
               .edits = {{.path = std::format("{}/keys/{}/{}", step.path, key, field),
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
  for (const Origin origin : question.origins) {
    const Survey& survey = surveys_[{origin, question.type}];
    others = combine(others, survey.reading);
    separators += survey.separators;
  }
  const bool othersAgree = others != Reading::Unsettled && others != Reading::Mixed;
  const bool areSpelledAlike = others == Reading::Unsettled &&
                               separators.find_first_not_of(separators[0]) == std::string::npos;

  for (const Origin origin : question.origins) {
    Survey& survey = surveys_[{origin, question.type}];
    if (!survey.isInDoubt()) continue;
    const csv::CsvTable& file = *files_[origin.input];
    if (question.type == KeyType::Number) {
      const bool hasSemicolons = file.sniffed().framing.dialect.delimiter == ";";
      const Reading usual = hasSemicolons ? Reading::DecimalComma : Reading::DecimalPoint;
      survey.reading = othersAgree ? others : usual;
      continue;
    }

    Diagnostic doubt{
        .code = "ambiguous-dates",
        .cause = std::format(
            "No date in column {} shows whether {} has its day or its month first.",
            inQuotes(file.schema()[origin.column].name), inQuotes(survey.firstAmbiguous)),
        .remedy = R"(Set the key's "dateOrder" to "dmy" or "mdy".)",
        .place = file.place(),
        .line = survey.firstAmbiguousLine,
        .fixes = readingFixes(question.step, question.key, question.type)};
    if (othersAgree) {
      survey.reading = others;
      doubt.cause += std::format(" It was read {} first, like the other inputs.",
                                 others == Reading::DayFirst ? "day" : "month");
      notices.push_back(std::move(doubt));
      continue;
    }
    if (question.step.operation != Operation::Join || !areSpelledAlike ||
        question.hasPromisedInput) {
      throw Error(doubt);
    }
    // The origins stay unsettled, so that a later step whose result depends on it still asks.
    doubt.cause += " The same rows match either way, and they are ordered as day first.";
    notices.push_back(std::move(doubt));
    return;
  }
}

Diagnostic readingsConflict(const Step& step, KeyType type, const ReadingsConflict& conflict) {
  const bool isDate = type == KeyType::Date;
  return {.code = "mixed-readings",
          .cause = std::format(
              "The key column mixes {}, so values that fit both cannot be read "
              "safely. That shows at {}.",
              isDate ? "day-first and month-first dates" : "decimal points and decimal commas",
              inQuotes(conflict.value)),
          .remedy = std::format(R"(Set the key's "{}", for each input if they differ. To order )"
                                R"(files of both kinds, merge them in one step.)",
                                isDate ? "dateOrder" : "decimal"),
          .place = conflict.place,
          .line = conflict.line,
          .fixes = readingFixes(step, conflict.key, type)};
}

}  // namespace riffle
