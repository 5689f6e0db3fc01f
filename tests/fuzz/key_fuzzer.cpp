// Any two lines as key values. The sort relies on no value's bytes being a prefix of another's.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "base/utf8.hpp"
#include "keys/date.hpp"
#include "keys/number.hpp"
#include "keys/text.hpp"

namespace {

using namespace riffle;

std::array<std::string, 4> keysOf(std::string_view value) {
  const ByteBuffer padded(value);
  std::array<ByteBuffer, 4> keys;
  NumberParser numbers;
  if (const auto number = numbers.parse(padded.view())) appendNumberKey(*number, keys[0]);
  if (const auto date = parseDate(padded.view())) appendDateKey(*date, keys[1]);
  TieBreaks ties;
  TextEncoder({}, true).append(padded.view(), keys[2], ties);
  ties = {};
  TextEncoder({.spaces = true, .punctuation = true}, false).append(padded.view(), keys[3], ties);
  return {std::string(keys[0].view()), std::string(keys[1].view()), std::string(keys[2].view()),
          std::string(keys[3].view())};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const ByteBuffer bytes(std::string_view(reinterpret_cast<const char*>(data), size));
  const std::string_view text = bytes.view().substr(0, utf8Prefix(bytes.view()));
  const size_t cut = text.find('\n');
  const auto first = keysOf(text.substr(0, cut));
  const auto second = keysOf(text.substr(cut + 1));
  for (size_t i = 0; i < first.size(); ++i) {
    if (!first[i].empty() && first[i] != second[i] && second[i].starts_with(first[i])) std::abort();
  }
  return 0;
}
