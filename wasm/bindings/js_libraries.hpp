#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <emscripten/val.h>

#include "base/libraries.hpp"

namespace riffle {

// The core's seam to format libraries, over wasm/engine/library-calls.ts.
class JsLibraries final : public Libraries {
 public:
  explicit JsLibraries(emscripten::val host) : host_(std::move(host)) {}

  std::unique_ptr<LibraryCall> call(std::string_view function, const std::string& options,
                                    Source& input) override;

  // Set when a call had nothing ready, so that working on would only spin.
  bool isWaiting = false;

 private:
  emscripten::val host_;
};

// How a library reads its call's input. The view lives until the next call into the core.
// Undefined if the call has ended, or if reading failed, which the call then throws.
emscripten::val readLibraryInput(uint32_t call, double offset, size_t size);

}  // namespace riffle
