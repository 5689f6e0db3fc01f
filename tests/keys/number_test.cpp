#include "keys/number.hpp"

#include <vector>

#include <doctest/doctest.h>

#include "support/random.hpp"

namespace riffle {
namespace {

std::string numberKey(std::string_view text, Reading reading = Reading::Unsettled) {
  NumberParser parser;
  ByteBuffer key;
  if (const std::optional<Number> number = parser.parse(text, reading))
    appendNumberKey(*number, key);
  return std::string(key.view());
}

Evidence evidenceOf(std::string_view text) {
  return NumberParser().parse(text).value_or(Number{}).evidence;
}

}  // namespace

TEST_CASE("numbers order by exact value, and spellings of one value are equal") {
  const std::vector<std::vector<std::string>> ascending{
      {"-1e400"},
      {"-1e90"},
      {"-71234567890123456790"},
      {"-71234567890123456789"},
      {"-1200.5", "($1,200.50)", "1.200,50-", "−1 200,5 €", "-$1'200.50"},
      {"-12", "(12)", "12-", "-1.2e1"},
      {"-1e-90"},
      {"0", "-0", "000", "0.00", "0e5", "$0"},
      {"1e-400"},
      {"1e-90"},
      {"0.07", "7%", ".07", "0,07", "7E-2"},
      {"0.1"},
      {"0.10000000000000000000001"},
      {"5", "05", "+5", "5.", "5.0", "£ 5"},
      {"99"},
      {"100"},
      {"101"},
      {"1234567", "1,234,567", "12,34,567", "1.234.567"},
      {"9007199254740992"},
      {"9007199254740993"},
      {"1e90"},
      {"1e400"}};
  std::string previous;
  for (const std::vector<std::string>& spellings : ascending) {
    const std::string key = numberKey(spellings.front());
    CAPTURE(spellings.front());
    CHECK(previous < key);
    for (const std::string& spelling : spellings)
      CHECK_MESSAGE(numberKey(spelling) == key, spelling);
    previous = key;
  }
}

TEST_CASE("the short way gives the general way's key, and leaves doubtful numbers to it") {
  test::Random random(1);
  size_t shortOnes = 0;
  for (int i = 0; i < 20'000; ++i) {
    const std::string text =
        random.pick({"0", "1", "7", "9", "."}) +
        random.text({"0", "0", "0", "1", "5", "9", "99", "."}, 1 + random.below(16)) +
        random.pick({"", "", "", "", "-", ",5"});
    // What follows the text must not count.
    const ByteBuffer padded(text + "12.5");
    ByteBuffer key;
    const ShortNumber found = appendShortNumberKey(padded.view().substr(0, text.size()), key);
    CAPTURE(text);
    REQUIRE(key.view() == (found == ShortNumber::None ? "" : numberKey(text)));
    if (found == ShortNumber::None) continue;
    ++shortOnes;
    const bool isDecimal = found == ShortNumber::Decimal;
    const Number number = NumberParser().parse(text).value_or(Number{});
    REQUIRE_FALSE(number.evidence.isAmbiguous);
    REQUIRE(number.evidence.onlyReading ==
            (isDecimal ? Reading::DecimalPoint : Reading::Unsettled));
    REQUIRE(number.isPlain == !(isDecimal && text.ends_with('0')));
  }
  CHECK(shortOnes > 5000);
}

TEST_CASE("what only resembles a number is not one") {
  for (const char* text :
       {"", "-", ".", "$", "e5", "1e", "1,23,4", "1.2.3", "12 34", "--1", "(1", "-(1)", "0x1F",
        "555-1234", "192.168.100.1", "1e9999999999", "5 kg", "NaN", "$5%"}) {
    CHECK_MESSAGE(numberKey(text).empty(), text);
  }
}

TEST_CASE("a number says which decimal marks can read it") {
  CHECK(evidenceOf("1.200").isAmbiguous);
  CHECK(evidenceOf("$12,500").isAmbiguous);
  CHECK(numberKey("1.200", Reading::DecimalComma) == numberKey("1200"));
  CHECK(numberKey("1.200", Reading::DecimalPoint) == numberKey("1.2"));
  CHECK(evidenceOf("0.125").onlyReading == Reading::DecimalPoint);
  CHECK(evidenceOf("1234,567").onlyReading == Reading::DecimalComma);
  CHECK(evidenceOf("1.234.567").onlyReading == Reading::DecimalComma);
  CHECK(evidenceOf("1 200").onlyReading == Reading::Unsettled);
}

}  // namespace riffle
