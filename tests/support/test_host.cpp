#include "support/test_host.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <iconv.h>
#include <iterator>
#include <stdexcept>

#include "base/diagnostic.hpp"

namespace riffle::test {
namespace {

class Converter final : public Transcoder {
 public:
  explicit Converter(iconv_t state) : state_(state) {}
  ~Converter() override { iconv_close(state_); }

  static std::unique_ptr<Transcoder> open(const std::string& from, const std::string& to) {
    iconv_t state = iconv_open(to.c_str(), from.c_str());
    return reinterpret_cast<intptr_t>(state) == -1 ? nullptr : std::make_unique<Converter>(state);
  }

  bool convert(std::string_view chunk, bool isLast, ByteBuffer& out) override {
    pending_ += chunk;
    char* from = pending_.data();
    size_t left = pending_.size();
    size_t room = 4 * left;
    char* to = out.prepare(room);
    const size_t replaced = iconv(state_, &from, &left, &to, &room);
    const bool isCutShort = left > 0 && errno == EINVAL;
    out.commit(to);
    pending_.erase(0, pending_.size() - left);
    return replaced == 0 || (isCutShort && !isLast);
  }

 private:
  iconv_t state_;
  std::string pending_;
};

void copyOut(std::string_view bytes, uint64_t offset, std::span<char> into) {
  if (offset + into.size() > bytes.size()) throw std::logic_error("a read past the end");
  std::ranges::copy(bytes.substr(static_cast<size_t>(offset), into.size()), into.begin());
}

}  // namespace

Crew& usualCrew() {
  const char* const helpers = std::getenv("RIFFLE_TEST_HELPERS");
  static Crew crew(helpers != nullptr ? std::stoul(helpers) : 0);
  return crew;
}

void Faults::count() {
  if (std::this_thread::get_id() != hostThread) throw std::logic_error("a helper called the host");
  if (calls++ == failingCall) throw Error({.code = "injected", .cause = "The disk failed."});
}

void MemoryFile::read(uint64_t offset, std::span<char> into) {
  faults_.count();
  copyOut(bytes, offset, into);
  if (bytesRead != nullptr) *bytesRead += into.size();
}

void MemoryFile::append(std::string_view more) {
  faults_.count();
  bytes += more;
}

void MemoryFile::clear() {
  faults_.count();
  bytes.clear();
}

void MemoryScratch::write(uint64_t offset, std::string_view bytes) {
  faults_.count();
  pieces_[offset] = bytes;
  bytesWritten += bytes.size();
}

void MemoryScratch::read(uint64_t offset, std::span<char> into) {
  faults_.count();
  const auto& [start, bytes] = *std::prev(pieces_.upper_bound(offset));
  copyOut(bytes, offset - start, into);
}

Host TestHost::with(const Budget& budget) {
  return {.files = *this,
          .result = result,
          .scratch = scratch,
          .encodings = *this,
          .libraries = libraries,
          .crew = usualCrew(),
          .budget = budget,
          .shelves = shelves};
}

std::unique_ptr<Source> TestHost::open(size_t /*input*/, const std::string& file) {
  faults.count();
  if (!files_.contains(file)) throw Error({.code = "missing-file", .place = file});
  auto source = std::make_unique<MemoryFile>(files_[file], faults);
  source->bytesRead = &inputBytesRead;
  return source;
}

std::string TestHost::detect(std::string_view sample) {
  return sample.starts_with("\xFF\xFE") ? "utf-16le" : "windows-1252";
}

std::unique_ptr<Transcoder> TestHost::decoder(const std::string& encoding) {
  return Converter::open(encoding, "utf-8");
}

std::unique_ptr<Transcoder> TestHost::encoder(const std::string& encoding) {
  return Converter::open("utf-8", encoding);
}

std::string encoded(std::string_view utf8, const std::string& encoding) {
  ByteBuffer out;
  Converter::open("utf-8", encoding)->convert(utf8, true, out);
  return std::string(out.view());
}

Budget usualBudget() { return Budget::of(size_t{1} << 30); }

Budget tinyBudget(size_t chunkBytes) {
  return {.runBytes = 300,
          .benchBytes = 1000,
          .sortBytes = 600,
          .mergeBytes = 500,
          .groupBytes = 100,
          .chunkBytes = chunkBytes,
          .errandBytes = 3 * chunkBytes,
          .rowBytes = 1 << 16};
}

}  // namespace riffle::test
