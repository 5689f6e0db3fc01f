#include "formats/text_cursor.hpp"

#include <utility>

#include "formats/csv/read_log.hpp"

namespace riffle {

TextCursor::TextCursor(const typed::Conversion& conversion)
    : options_(conversion.options),
      budget_(conversion.workspace.budget),
      encoding_(conversion.result.reading.encoding),
      reader_(conversion.source, conversion.workspace.encodings, encoding_),
      at_(window_.data()),
      end_(at_),
      counted_(at_) {}

char TextCursor::peekFurther() { return ahead(1).empty() ? '\0' : *at_; }

std::string_view TextCursor::ahead(size_t count) {
  while (std::cmp_less(end_ - at_, count) && !reader_.atEnd()) {
    if (reader_.isBroken()) throw Error(csv::notText(options_, encoding_, line()));
    if (bytesSinceMark_ > budget_.rowBytes) {
      Diagnostic error = typed::tooLong(budget_);
      error.line = line();
      throw Error(error);
    }
    line();
    window_.dropFront(static_cast<size_t>(at_ - window_.data()));
    reader_.read(budget_.chunkBytes, window_);
    bytesSinceMark_ += budget_.chunkBytes;
    counted_ = at_ = window_.data();
    end_ = at_ + window_.size();
  }
  return std::string_view(at_, end_).substr(0, count);
}

uint64_t TextCursor::line() {
  uint32_t lineEnds = 0;
  for (char before = lastCounted_; const char byte : std::string_view(counted_, at_)) {
    lineEnds += byte == '\r' || (byte == '\n' && before != '\r') ? 1 : 0;
    before = byte;
  }
  if (counted_ < at_) lastCounted_ = at_[-1];
  counted_ = at_;
  line_ += lineEnds;
  return line_;
}

}  // namespace riffle
