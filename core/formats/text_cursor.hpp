#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/csv/text_reader.hpp"
#include "formats/typed/conversion.hpp"

namespace riffle {

// Reads a text file a byte at a time, as UTF-8, for formats whose rows are not lines.
// Its methods throw Error at text that is not in the file's encoding.
class TextCursor {
 public:
  explicit TextCursor(const typed::Conversion& conversion);

  // 0 at the end.
  [[gnu::always_inline]] char peek() { return at_ < end_ ? *at_ : peekFurther(); }

  [[gnu::always_inline]] char take() {
    const char byte = peek();
    if (at_ < end_) ++at_;
    return byte;
  }

  // Appends the bytes that `fits` accepts.
  template <typename Predicate>
  void takeWhile(Predicate fits, std::string& text) {
    while (!atEnd() && fits(*at_)) {
      const char* const start = at_;
      at_ = std::find_if_not(at_, end_, fits);
      text.append(start, static_cast<size_t>(at_ - start));
    }
  }

  [[gnu::always_inline]] bool atEnd() { return peek() == 0 && at_ == end_; }

  // The next `count` bytes, or as many as are left.
  std::string_view ahead(size_t count);

  // Takes `text` if it comes next.
  [[gnu::always_inline]] bool skip(std::string_view text) {
    if (peek() != text.front() || ahead(text.size()) != text) return false;
    at_ += text.size();
    return true;
  }

  uint64_t line();

  // Starts a row or a token. Reading further past this than a row may be long throws Error.
  void mark() { bytesSinceMark_ = 0; }

 private:
  [[gnu::noinline]] char peekFurther();

  const ReadOptions& options_;
  const Budget& budget_;
  csv::Encoding& encoding_;
  csv::TextReader reader_;
  ByteBuffer window_;
  const char* at_;
  const char* end_;
  const char* counted_;  // Lines are counted up to here.
  uint64_t line_ = 1;
  char lastCounted_ = 0;
  size_t bytesSinceMark_ = 0;
};

}  // namespace riffle
