#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <utility>

// "Padded" bytes are followed by at least kPadding bytes that may be read, whatever they hold.
// Loops over them move in whole vectors and need no tail. Any view into a ByteBuffer is padded.
namespace riffle {

constexpr size_t kPadding = 64;

// Copies padded bytes and returns the end of the copy, going up to 32 bytes beyond both.
// In WebAssembly, a memcpy of unknown size calls out of the module, which costs more than copying a
// typical row.
inline char* copyPadded(char* to, std::string_view from) {
  constexpr size_t kStride = 32;
  size_t done = 0;
  do {
    std::memcpy(to + done, from.data() + done, kStride);
    done += kStride;
  } while (done < from.size());
  return to + from.size();
}

// In WebAssembly a view crosses a call through memory: stored as two halves, and loaded whole,
// which stalls the processor. A hot path that shares its result with a rarely taken call passes
// that call's result through this, and so keeps its own in registers.
inline std::string_view inRegisters(const std::string_view& view) {
  return {view.data(), view.size()};
}

// Up to eight padded bytes as a number that orders as they do. Missing bytes count as zero.
inline uint64_t leadingWord(const char* bytes, size_t size) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  if (size < sizeof word) word &= (uint64_t{1} << (8 * size)) - 1;
  return std::byteswap(word);
}

// How many leading bytes two padded strings share.
inline size_t sharedPrefix(std::string_view a, std::string_view b) {
  const size_t most = std::min(a.size(), b.size());
  for (size_t at = 0; at < most; at += sizeof(uint64_t)) {
    uint64_t wordA = 0;
    uint64_t wordB = 0;
    std::memcpy(&wordA, a.data() + at, sizeof wordA);
    std::memcpy(&wordB, b.data() + at, sizeof wordB);
    if (wordA != wordB) {
      return std::min(most, at + static_cast<size_t>(std::countr_zero(wordA ^ wordB)) / 8);
    }
  }
  return most;
}

inline std::strong_ordering comparePadded(std::string_view a, std::string_view b) {
  const size_t shared = sharedPrefix(a, b);
  if (shared == a.size() || shared == b.size()) return a.size() <=> b.size();
  return static_cast<uint8_t>(a[shared]) <=> static_cast<uint8_t>(b[shared]);
}

inline bool equalPadded(std::string_view a, std::string_view b) {
  return a.size() == b.size() && sharedPrefix(a, b) == a.size();
}

// A growing run of padded bytes. Growth invalidates views into it.
class ByteBuffer {
 public:
  ByteBuffer() : ByteBuffer(size_t{0}) {}
  explicit ByteBuffer(size_t capacity) { reallocate(capacity); }
  explicit ByteBuffer(std::string_view text) : ByteBuffer(text.size()) { append(text); }

  [[nodiscard]] char* data() { return bytes_.get(); }
  [[nodiscard]] const char* data() const { return bytes_.get(); }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::string_view view() const { return {data(), size_}; }

  // Makes room for `most` more bytes and returns where they go. `commit` then keeps them.
  char* prepare(size_t most) {
    if (most > capacity_ - size_) [[unlikely]] {
      reallocate(std::max(size_ + most, capacity_ + capacity_ / 2));
    }
    return data() + size_;
  }
  void commit(const char* end) { size_ = static_cast<size_t>(end - data()); }

  void append(char byte) {
    *prepare(1) = byte;
    ++size_;
  }
  void append(std::string_view text) {
    std::ranges::copy(text, prepare(text.size()));
    size_ += text.size();
  }
  void appendPadded(std::string_view text) { commit(copyPadded(prepare(text.size()), text)); }

  void clear() { size_ = 0; }
  void truncate(size_t size) { size_ = size; }
  void dropFront(size_t count) {
    size_ -= count;
    std::memmove(data(), data() + count, size_);
  }

 private:
  [[gnu::noinline]] void reallocate(size_t capacity) {
    // NOLINTNEXTLINE(*-avoid-c-arrays): a vector would zero the bytes first.
    auto larger = std::make_unique_for_overwrite<char[]>(capacity + kPadding);
    std::copy_n(data(), size_, larger.get());
    bytes_ = std::move(larger);
    capacity_ = capacity;
  }

  std::unique_ptr<char[]> bytes_;  // NOLINT(*-avoid-c-arrays)
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace riffle
