#include "js_libraries.hpp"

#include <exception>
#include <map>

#include "js_host.hpp"

namespace riffle {
namespace {

using emscripten::val;

class JsLibraryCall;

// A library may still read after its call has ended, so it knows the call only by number.
std::map<uint32_t, JsLibraryCall*> openCalls;
uint32_t lastCall = 0;

class JsLibraryCall final : public LibraryCall {
 public:
  JsLibraryCall(const val& host, std::string_view function, const std::string& options,
                Source& input, bool& isWaiting)
      : id_(++lastCall),
        input_(input),
        isWaiting_(isWaiting),
        call_(host.call<val>("callLibrary", std::string(function), options, id_,
                             static_cast<double>(input.size()))) {
    openCalls[id_] = this;
  }

  ~JsLibraryCall() override {
    openCalls.erase(id_);
    call_.call<void>("close");
  }

  bool take(ByteBuffer& out) override {
    if (failure_) std::rethrow_exception(failure_);
    const val answer = checked(call_.call<val>("take"), {});
    if (answer.isUndefined()) {
      isWaiting_ = true;
      return true;
    }
    if (answer["done"].as<bool>()) return false;
    appendBytes(answer["value"], out);
    return true;
  }

  val read(uint64_t offset, size_t size) {
    try {
      char* const bytes = buffer_.prepare(size);
      input_.read(offset, {bytes, size});
      return viewOf(bytes, size);
    } catch (...) {
      // An exception must not unwind through the library's JavaScript.
      failure_ = std::current_exception();
      return val::undefined();
    }
  }

 private:
  uint32_t id_;
  Source& input_;
  bool& isWaiting_;
  val call_;
  ByteBuffer buffer_;
  std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<LibraryCall> JsLibraries::call(std::string_view function,
                                               const std::string& options, Source& input) {
  return std::make_unique<JsLibraryCall>(host_, function, options, input, isWaiting);
}

val readLibraryInput(uint32_t call, double offset, size_t size) {
  const auto found = openCalls.find(call);
  if (found == openCalls.end()) return val::undefined();
  return found->second->read(static_cast<uint64_t>(offset), size);
}

}  // namespace riffle
