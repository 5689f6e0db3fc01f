#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

// Threads. Only the host's own thread may call the host, or use Scratch. It hands pure
// computing to the others as errands, and what a run gives never depends on who did them.
namespace riffle {

class Errand;

class Crew {
 public:
  // With no helpers, each errand is done by the thread that wants its result.
  explicit Crew(size_t helpers);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  [[nodiscard]] size_t helpers() const { return helpers_.size(); }

 private:
  friend class Errand;

  void serve();
  void perform(Errand& errand, std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable errandCame_;
  std::condition_variable errandEnded_;
  std::vector<Errand*> waiting_;  // The oldest first.
  bool isDismissed_ = false;
  std::vector<std::thread> helpers_;
};

// Work that may go on while its owner does something else. From `start` to `finish`, the owner
// must leave alone what the work uses. Declare an errand after those things, so that it goes first.
class Errand {
 public:
  explicit Errand(Crew& crew) : crew_(crew) {}
  Errand(const Errand&) = delete;
  Errand& operator=(const Errand&) = delete;

  // Withdraws the work, or waits for it if it has begun.
  ~Errand();

  // Precondition: any earlier work has been finished.
  void start(std::function<void()> work);

  // Returns once any work is done, or throws what it threw. This thread works too, while it waits.
  void finish();

 private:
  friend class Crew;

  enum class State : uint8_t { Idle, Waiting, Working };

  Crew& crew_;
  std::function<void()> work_;
  std::exception_ptr failure_;
  State state_ = State::Idle;
};

}  // namespace riffle
