#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/bytes.hpp"

// The seam between the core and its host. Every call either does all that was asked or throws
// Error: there are no short reads or writes.
namespace riffle {

class Interface {
 public:
  Interface() = default;
  Interface(const Interface&) = delete;
  Interface& operator=(const Interface&) = delete;
  Interface(Interface&&) = delete;
  Interface& operator=(Interface&&) = delete;
  virtual ~Interface() = default;
};

// Bytes that can be read in any order, any number of times.
class Source : public Interface {
 public:
  [[nodiscard]] virtual uint64_t size() const = 0;

  // Precondition: the range lies within size().
  virtual void read(uint64_t offset, std::span<char> into) = 0;
};

// A file that is written from start to end, and can be read back.
class Sink : public Source {
 public:
  virtual void append(std::string_view bytes) = 0;

  // Empties the file, for a step that starts over.
  virtual void clear() = 0;
};

// Temporary storage. A read never spans two writes, and a write at an offset replaces the whole
// of the last write there, so a host can keep each write as an immutable piece.
class Scratch : public Interface {
 public:
  virtual void write(uint64_t offset, std::string_view bytes) = 0;
  virtual void read(uint64_t offset, std::span<char> into) = 0;
  virtual void erase() = 0;
};

// Converts a stream between UTF-8 and another encoding, chunk by chunk.
class Transcoder : public Interface {
 public:
  // Appends the converted chunk to `out`. On meeting what it cannot convert, it appends only
  // what came before and returns false.
  virtual bool convert(std::string_view chunk, bool isLast, ByteBuffer& out) = 0;
};

// Text encodings, which the host takes from libraries.
class Encodings : public Interface {
 public:
  // The most likely encoding of a sample that is not UTF-8.
  virtual std::string detect(std::string_view sample) = 0;

  // Null if the name is unknown. An encoder's chunks are whole characters.
  virtual std::unique_ptr<Transcoder> decoder(const std::string& encoding) = 0;
  virtual std::unique_ptr<Transcoder> encoder(const std::string& encoding) = 0;
};

// Appends up to `most` bytes from `offset` on, advances `offset`, and returns how many there were.
inline size_t readSome(Source& source, uint64_t& offset, size_t most, ByteBuffer& out) {
  const auto count = static_cast<size_t>(std::min<uint64_t>(most, source.size() - offset));
  if (count == 0) return 0;
  char* start = out.prepare(count);
  source.read(offset, {start, count});
  out.commit(start + count);
  offset += count;
  return count;
}

}  // namespace riffle
