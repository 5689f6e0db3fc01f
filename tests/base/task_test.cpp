#include "base/task.hpp"

#include <memory>
#include <stdexcept>

#include <doctest/doctest.h>

namespace riffle {
namespace {

Task countTo(int last, std::shared_ptr<int> count) {
  for (; *count < last; ++*count) co_await pause();
  throw std::runtime_error("counted");
}

Task countAndCatch(std::shared_ptr<int> count) {
  try {
    co_await countTo(2, count);
  } catch (const std::runtime_error&) {
    *count = -1;
  }
}

}  // namespace

TEST_CASE("a nested task pauses its caller, and throws into it") {
  const auto count = std::make_shared<int>(0);
  Task task = countAndCatch(count);
  CHECK_FALSE(task.advance());
  CHECK_FALSE(task.advance());
  CHECK(*count == 1);
  CHECK(task.advance());
  CHECK(*count == -1);
}

TEST_CASE("destroying a paused task frees all that it holds") {
  const auto count = std::make_shared<int>(0);
  CHECK_FALSE(countAndCatch(count).advance());
  CHECK(count.use_count() == 1);
}

}  // namespace riffle
