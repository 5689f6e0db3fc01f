#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <emscripten/val.h>

#include "base/io.hpp"
#include "flow/job.hpp"

// The core's seams, over the objects of wasm/engine/bridge.ts. Their methods never throw: they
// return a failure, which becomes an Error here.
namespace riffle {

// Any file of the host's. It is whichever of Source, Sink and Scratch its object supports.
class JsFile final : public Sink, public Scratch {
 public:
  explicit JsFile(emscripten::val file, std::string place = {});

  [[nodiscard]] uint64_t size() const override { return size_; }
  void read(uint64_t offset, std::span<char> into) override;
  void write(uint64_t offset, std::string_view bytes) override;
  void append(std::string_view bytes) override;
  void clear() override;

 private:
  emscripten::val file_;
  std::string place_;
  uint64_t size_;
};

class JsHost final : public InputFiles, public Encodings {
 public:
  explicit JsHost(const emscripten::val& host);

  Host view();

  std::unique_ptr<Source> open(size_t input, const std::string& file) override;
  std::string detect(std::string_view sample) override;
  std::unique_ptr<Transcoder> decoder(const std::string& encoding) override;
  std::unique_ptr<Transcoder> encoder(const std::string& encoding) override;

 private:
  emscripten::val host_;
  JsFile result_;
  JsFile scratch_;
};

}  // namespace riffle
