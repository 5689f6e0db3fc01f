#include "keys/date.hpp"

#include <string>
#include <vector>

#include <doctest/doctest.h>

namespace riffle {
namespace {

std::string dateKey(std::string_view text, Reading reading = Reading::Unsettled) {
  ByteBuffer key;
  if (const std::optional<Date> date = parseDate(text, reading)) appendDateKey(*date, key);
  return std::string(key.view());
}

}  // namespace

TEST_CASE("dates order by instant, and spellings of one instant are equal") {
  const std::vector<std::vector<std::string>> ascending{
      {"0001-01-01"},
      {"1930-12-31", "31/12/30"},
      {"1969-12-31T23:59:59"},
      {"2024-02-29", "29.02.2024"},
      {"2024-03-01", "March 2024", "Mar-24", "2024-03"},
      {"2024-03-14T23:30Z", "2024-03-15T00:30+01:00", "2024-03-14 18:30:00 -0500"},
      {"2024-03-15", "2024/3/15", "15/03/2024", "3/15/24", "15-Mar-24", "15MAR2024", "20240315",
       "Friday, March 15th, 2024", "15 march 2024 12:00 AM", "2024-03-14T24:00:00",
       "2024-03-15 00:00:00.0000000"},
      {"2024-03-15 00:00:00.000000001"},
      {"2024-03-15 00:00:00.1", "2024-03-15T00:00:00,100"},
      {"2024-03-15 14:30", "Mar 15 2024  2:30PM", "3/15/2024, 2:30:00\u202Fpm", "20240315T143000Z",
       "15. 3. 2024 2:30 p.m.", "15-MAR-24 02.30.00.000000 PM"},
      {"2029-12-31", "31-12-29"},
      {"9999-12-31"}};
  std::string previous;
  for (const std::vector<std::string>& spellings : ascending) {
    const std::string key = dateKey(spellings.front());
    CAPTURE(spellings.front());
    CHECK(previous < key);
    for (const std::string& spelling : spellings) CHECK_MESSAGE(dateKey(spelling) == key, spelling);
    previous = key;
  }
}

TEST_CASE("what only resembles a date is not one") {
  for (const char* text :
       {"", "2023-02-29", "2024-13-01", "13/13/2024", "0000-00-00", "1/2", "1/2/345", "1/2-2024",
        "May", "Marc 1x 2024", "2024-03-15 25:00", "2024-03-15 13:00 PM", "2024-03-15x"}) {
    CHECK_MESSAGE(dateKey(text).empty(), text);
  }
}

TEST_CASE("an ambiguous date follows its reading") {
  CHECK(dateKey("01/02/2024", Reading::DayFirst) == dateKey("2024-02-01"));
  CHECK(dateKey("01/02/2024", Reading::MonthFirst) == dateKey("2024-01-02"));
  CHECK(parseDate("01/02/2024").value_or(Date{}).evidence.isAmbiguous);
  CHECK_FALSE(parseDate("02/02/2024").value_or(Date{}).evidence.isAmbiguous);
}

}  // namespace riffle
