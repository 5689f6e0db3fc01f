#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <emscripten/val.h>

#include "base/io.hpp"
#include "flow/job.hpp"
#include "js_libraries.hpp"

// The core's seams, over the objects of wasm/engine/bridge.ts. Their methods never throw: they
// return a failure, which becomes an Error here.
namespace riffle {

emscripten::val viewOf(const char* data, size_t size);
void appendBytes(const emscripten::val& bytes, ByteBuffer& out);

// Returns the answer, or throws the failure that it holds.
emscripten::val checked(emscripten::val answer, const std::string& place);

// Any file of the host's. It is whichever of Source, Sink and Scratch its object supports.
class JsFile final : public Sink, public Scratch {
 public:
  explicit JsFile(emscripten::val file, std::string place = {});

  [[nodiscard]] uint64_t size() const override { return size_; }
  void read(uint64_t offset, std::span<char> into) override;
  void write(uint64_t offset, std::string_view bytes) override;
  void append(std::string_view bytes) override;
  void clear() override;
  void erase() override;

 private:
  emscripten::val file_;
  std::string place_;
  uint64_t size_;
};

// Shelves in a file of their own.
class JsShelves {
 public:
  JsShelves(const emscripten::val& file, double memoryBytes)
      : file_(file), space_(file_, Budget::of(static_cast<size_t>(memoryBytes)).chunkBytes) {}

  Shelves& shelves() { return shelves_; }

 private:
  JsFile file_;
  ScratchSpace space_;
  Shelves shelves_{.copies = {.space = space_}};
};

class JsHost final : public InputFiles, public Encodings {
 public:
  explicit JsHost(const emscripten::val& host);

  Host view();
  JsLibraries& libraries() { return libraries_; }

  std::unique_ptr<Source> open(size_t input, const std::string& file) override;
  std::string identify(size_t input, const std::string& file) override;
  std::optional<bool> hasCompanion(size_t input, const std::string& suffix) override;
  std::string detect(std::string_view sample) override;
  std::unique_ptr<Transcoder> decoder(const std::string& encoding) override;
  std::unique_ptr<Transcoder> encoder(const std::string& encoding) override;

 private:
  emscripten::val host_;
  JsFile result_;
  JsFile scratch_;
  JsLibraries libraries_;
};

}  // namespace riffle
