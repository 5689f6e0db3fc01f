#include "keys/key_sample.hpp"

#include "keys/date.hpp"

namespace riffle {

void KeySample::add(std::string_view value) {
  ++values_;
  if (parser_.parse(value)) {
    ++numbers_;
  } else if (const std::optional<Date> date = parseDate(value); date && !date->isDoubtful) {
    ++dates_;
    if (date->mayBeCode && codes_++ == 0) firstCode_ = value;
  }
}

KeyType KeySample::type() const {
  if (2 * dates_ > values_) return KeyType::Date;
  return 2 * numbers_ > values_ ? KeyType::Number : KeyType::Text;
}

}  // namespace riffle
