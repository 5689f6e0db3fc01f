#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace riffle {

// Long work, written as a coroutine. It does `co_await pause()` every few milliseconds, which
// lets the host report progress or cancel, and `co_await`s other tasks as it would call
// functions. Destroying a paused task unwinds it, so cancelling needs no code of its own.
// A task's reference arguments must outlive it.
class [[nodiscard]] Task {
 public:
  // NOLINTBEGIN(readability-identifier-naming, *-to-static): the language fixes these members.
  struct promise_type {
    std::exception_ptr failure;
    Task* awaited = nullptr;

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { failure = std::current_exception(); }
  };

  bool await_ready() { return resume(); }
  void await_suspend(std::coroutine_handle<promise_type> caller) {
    caller.promise().awaited = this;
  }
  void await_resume() const {
    if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
  }
  // NOLINTEND(readability-identifier-naming, *-to-static)

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  // Works until the next pause. Returns whether the task has finished, or throws what it threw.
  bool advance() {
    if (!resume()) return false;
    await_resume();
    return true;
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Task(Handle handle) : handle_(handle) {}

  bool resume() {  // NOLINT(misc-no-recursion): as deep as the tasks are nested.
    Task*& awaited = handle_.promise().awaited;
    if (awaited != nullptr && !awaited->resume()) return false;
    awaited = nullptr;
    handle_.resume();
    return handle_.done();
  }

  Handle handle_;
};

inline std::suspend_always pause() { return {}; }

}  // namespace riffle
