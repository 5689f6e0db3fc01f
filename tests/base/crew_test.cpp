#include "base/crew.hpp"

#include <atomic>
#include <deque>
#include <stdexcept>
#include <thread>

#include <doctest/doctest.h>

#include "support/test_host.hpp"

namespace riffle::test {

TEST_CASE("each errand is done once by the time that it is finished") {
  std::vector<int> counts(50);
  std::deque<Errand> errands;
  while (errands.size() < counts.size()) errands.emplace_back(usualCrew());
  for (int round = 1; round <= 20; ++round) {
    for (size_t i = 0; i < counts.size(); ++i) errands[i].start([&count = counts[i]] { ++count; });
    for (size_t i = counts.size(); i-- > 0;) {
      errands[i].finish();
      REQUIRE(counts[i] == round);
    }
  }
}

TEST_CASE("what an errand throws reaches its owner, once") {
  Errand errand(usualCrew());
  errand.start([] { throw std::runtime_error("no"); });
  CHECK_THROWS_WITH(errand.finish(), "no");
  CHECK_NOTHROW(errand.finish());
}

TEST_CASE("an errand that is dropped is done wholly or not at all") {
  for (int round = 0; round < 200; ++round) {
    int steps = 0;
    {
      Errand errand(usualCrew());
      errand.start([&] {
        ++steps;
        std::this_thread::yield();
        ++steps;
      });
      if (round % 2 == 0) std::this_thread::yield();
    }
    REQUIRE(steps % 2 == 0);
  }
}

TEST_CASE("helpers do errands unasked" * doctest::skip(usualCrew().helpers() == 0)) {
  std::atomic<bool> isDone = false;
  std::thread::id doer;
  Errand errand(usualCrew());
  errand.start([&] {
    doer = std::this_thread::get_id();
    isDone = true;
  });
  while (!isDone) std::this_thread::yield();
  CHECK(doer != std::this_thread::get_id());
}

}  // namespace riffle::test
