#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/bytes.hpp"
#include "base/io.hpp"

namespace riffle::csv {

constexpr std::string_view kUtf8 = "utf-8";
constexpr std::string_view kWindowsWestern = "windows-1252";

// Shared by every pass over one file.
struct Encoding {
  std::string name;  // Empty while the recipe names none and all bytes so far were ASCII.
  bool isDetected = false;
  std::string example;  // The first word that is not ASCII, as it was read.
};

// Reads a file as UTF-8. An encoding that the recipe does not name is settled at the first byte
// that is not ASCII, however far into the file that is.
class TextReader {
 public:
  TextReader(Source& source, Encodings& encodings, Encoding& encoding, uint64_t offset = 0)
      : source_(source), encodings_(encodings), encoding_(encoding), offset_(offset) {}

  // Reads about `bytes` of the file and appends them as whole characters, without a BOM.
  void read(size_t bytes, ByteBuffer& out);

  [[nodiscard]] bool atEnd() const { return offset_ == source_.size() && !isBroken_; }

  // What comes next is not text in the file's encoding.
  [[nodiscard]] bool isBroken() const { return isBroken_; }

  [[nodiscard]] uint64_t offset() const { return offset_; }

 private:
  void readAscii(size_t bytes, ByteBuffer& out);
  void readUtf8(size_t bytes, ByteBuffer& out);
  void readDecoded(size_t bytes, ByteBuffer& out);
  void detectEncoding();
  void giveBack(size_t bytes, ByteBuffer& out);

  Source& source_;
  Encodings& encodings_;
  Encoding& encoding_;
  uint64_t offset_;
  bool isBroken_ = false;
  bool isPastAscii_ = false;
  std::unique_ptr<Transcoder> decoder_;
  ByteBuffer undecoded_;
};

// The start of a file, as far as it is text.
std::string firstLinesOf(Source& source, Encodings& encodings, Encoding& encoding);

}  // namespace riffle::csv
