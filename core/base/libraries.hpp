#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/bytes.hpp"
#include "base/io.hpp"

// The seam to the format libraries that only a host has: zip, gzip, SQLite and Parquet. Each
// function reads a Source and gives a stream of bytes. wasm/formats/functions.ts lists them.
namespace riffle {

// A library works in its own time, between the core's pauses. Destroying the call stops it.
class LibraryCall : public Interface {
 public:
  // Appends the next piece, or nothing if none is ready yet. Returns false at the end.
  // Throws Error, without a place.
  virtual bool take(ByteBuffer& out) = 0;
};

class Libraries : public Interface {
 public:
  // `options` is a JSON object. `input` must outlive the call.
  virtual std::unique_ptr<LibraryCall> call(std::string_view function, const std::string& options,
                                            Source& input) = 0;
};

}  // namespace riffle
