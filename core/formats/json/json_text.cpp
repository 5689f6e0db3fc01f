#include "formats/json/json_text.hpp"

#include <fmt/format.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "base/budget.hpp"
#include "base/diagnostic.hpp"
#include "base/utf8.hpp"

namespace riffle::json {

void appendString(std::string_view text, ByteBuffer& out) {
  constexpr std::string_view kSpecial = "\"\\\n\r\t";
  constexpr std::string_view kEscaped = "\"\\nrt";
  char* to = out.prepare(6 * text.size() + 2);
  *to++ = '"';
  for (const char byte : text) {
    if (static_cast<uint8_t>(byte) >= ' ' && byte != '"' && byte != '\\') {
      *to++ = byte;
    } else if (const size_t at = kSpecial.find(byte); at != std::string_view::npos) {
      *to++ = '\\';
      *to++ = kEscaped[at];
    } else {
      to = std::ranges::copy(fmt::format("\\u{:04x}", static_cast<int>(byte)), to).out;
    }
  }
  *to++ = '"';
  out.commit(to);
}

std::string quoted(std::string_view text) {
  ByteBuffer out;
  appendString(text, out);
  return std::string(out.view());
}

void appendValue(Kind kind, std::string_view text, ByteBuffer& out) {
  if (kind == Kind::Null) {
    out.append("null");
  } else if (kind == Kind::Boolean || kind == Kind::Json ||
             (kNumberKinds.has(kind) && isDigit(text.back()))) {
    out.append(text);
  } else {
    appendString(text, out);
  }
}

bool isNested(std::string_view text) {
  constexpr unsigned kFlags =
      rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag;
  if (!text.starts_with('[') && !text.starts_with('{')) return false;
  if (text.contains('\n') || text.contains('\r') || text.contains('\0')) return false;
  rapidjson::MemoryStream stream(text.data(), text.size());
  rapidjson::BaseReaderHandler<> ignorer;
  return !rapidjson::Reader().Parse<kFlags>(stream, ignorer).IsError();
}

void JsonText::open(char bracket) {
  if (depth_ >= kMostJsonDepth) {
    throw Error(
        {.code = "nested-too-deeply",
         .cause = fmt::format("A value is nested more than {} levels deep, which is the limit.",
                              kMostJsonDepth),
         .remedy = "Flatten it before it is exported."});
  }
  separate();
  out_.append(bracket);
  ++depth_;
  needsComma_ = false;
}

void JsonText::close(char bracket) {
  out_.append(bracket);
  needsComma_ = --depth_ > 0;
}

void JsonText::key(std::string_view name) {
  separate();
  appendString(name, out_);
  out_.append(':');
  needsComma_ = false;
}

void JsonText::value(Kind kind, std::string_view text) {
  separate();
  appendValue(kind, text, out_);
  needsComma_ = true;
}

void JsonText::separate() {
  if (needsComma_) out_.append(',');
}

}  // namespace riffle::json
