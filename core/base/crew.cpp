#include "base/crew.hpp"

#include <utility>

namespace riffle {

Crew::Crew(size_t helpers) {
  helpers_.reserve(helpers);
  while (helpers_.size() < helpers) helpers_.emplace_back([this] { serve(); });
}

Crew::~Crew() {
  {
    const std::scoped_lock lock(mutex_);
    isDismissed_ = true;
  }
  errandCame_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Crew::serve() {
  std::unique_lock lock(mutex_);
  while (!isDismissed_) {
    if (waiting_.empty()) {
      errandCame_.wait(lock);
    } else {
      perform(*waiting_.front(), lock);
      errandEnded_.notify_all();
    }
  }
}

void Crew::perform(Errand& errand, std::unique_lock<std::mutex>& lock) {
  std::erase(waiting_, &errand);
  errand.state_ = Errand::State::Working;
  lock.unlock();
  try {
    errand.work_();
  } catch (...) {
    errand.failure_ = std::current_exception();
  }
  lock.lock();
  errand.state_ = Errand::State::Idle;
}

Errand::~Errand() {
  std::unique_lock lock(crew_.mutex_);
  std::erase(crew_.waiting_, this);
  while (state_ == State::Working) crew_.errandEnded_.wait(lock);
}

void Errand::start(std::function<void()> work) {
  work_ = std::move(work);
  {
    const std::scoped_lock lock(crew_.mutex_);
    crew_.waiting_.push_back(this);
    state_ = State::Waiting;
  }
  crew_.errandCame_.notify_one();
}

void Errand::finish() {
  std::unique_lock lock(crew_.mutex_);
  if (state_ == State::Waiting) crew_.perform(*this, lock);
  while (state_ == State::Working) {
    if (crew_.waiting_.empty()) {
      crew_.errandEnded_.wait(lock);
    } else {
      crew_.perform(*crew_.waiting_.front(), lock);
    }
  }
  work_ = nullptr;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace riffle
