#include "formats/csv/formulas.hpp"

#include <algorithm>
#include <bit>

#include "base/simd.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "keys/number.hpp"

namespace riffle::csv {

bool isFormula(std::string_view value) {
  if (value.empty() || !std::string_view("=+-@").contains(value.front())) return false;
  value = unicode::trim(value);
  const bool isPhoneNumber =
      value.front() == '+' && std::ranges::any_of(value, isDigit) &&
      value.find_first_not_of("0123456789 ()-./", 1) == std::string_view::npos;
  return value != "-" && !isPhoneNumber && !NumberParser().parse(value);
}

size_t findPossibleFormula(std::string_view rows, size_t from) {
  using simd::splat;
  for (size_t at = from; at < rows.size(); at += simd::kLanes) {
    const simd::Bytes bytes = simd::load(rows.data() + at);
    const simd::Bytes before = simd::load(rows.data() + at - 1);
    const simd::Matches isSign = (bytes == splat('=')) | (bytes == splat('+')) |
                                 (bytes == splat('-')) | (bytes == splat('@'));
    const simd::Matches startsValue =
        (before == splat(',')) | (before == splat('\n')) | (before == splat('"'));
    if (const uint32_t found = simd::bits(isSign & startsValue)) {
      return std::min(rows.size(), at + static_cast<size_t>(std::countr_zero(found)));
    }
  }
  return rows.size();
}

}  // namespace riffle::csv
