#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/bytes.hpp"
#include "table/kind.hpp"

namespace riffle::json {

void appendString(std::string_view text, ByteBuffer& out);
std::string quoted(std::string_view text);

// Numbers keep their spelling. What JSON has no type for is a string.
void appendValue(Kind kind, std::string_view text, ByteBuffer& out);

// Whether the text is a JSON list or object, on one line.
bool isNested(std::string_view text);

// Writes compact JSON, with the commas in their places.
class JsonText {
 public:
  explicit JsonText(ByteBuffer& out) : out_(out) {}

  // Throws Error past the limit of nesting.
  void open(char bracket);
  void close(char bracket);
  void key(std::string_view name);
  void value(Kind kind, std::string_view text);

  [[nodiscard]] size_t depth() const { return depth_; }

 private:
  void separate();

  ByteBuffer& out_;
  size_t depth_ = 0;
  bool needsComma_ = false;
};

}  // namespace riffle::json
