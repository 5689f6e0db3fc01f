#include "base/diagnostic.hpp"

#include <doctest/doctest.h>

namespace riffle {

TEST_CASE("counts are grouped in threes") {
  CHECK(grouped(999) == "999");
  CHECK(grouped(10'000'000'000) == "10,000,000,000");
  CHECK(counted(1, "row") == "1 row");
}

TEST_CASE("quoted text is short and cannot steer a terminal") {
  CHECK(inQuotes("a\x1B[2J\n") == R"("a\x1B[2J\n")");
  CHECK(inQuotes(std::string(1000, 'x')).size() < 70);
}

TEST_CASE("only a name that is close is suggested") {
  const std::vector<std::string> names{"id", "customer", "amount"};
  CHECK(closestName("custmer", names) == "customer");
  CHECK(closestName("idd", names) == "id");
  CHECK_FALSE(closestName("region", names));
}

}  // namespace riffle
