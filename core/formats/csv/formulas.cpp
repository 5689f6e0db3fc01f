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
  // A sign after any byte up to the comma. "=" is "-" with one more bit.
  const auto candidates = [&](size_t at) {
    const simd::Bytes bytes = simd::load(rows.data() + at);
    const simd::Matches isSign =
        ((bytes | splat(0x10)) == splat('=')) | (bytes == splat('+')) | (bytes == splat('@'));
    return isSign & (simd::load(rows.data() + at - 1) <= splat(','));
  };
  constexpr size_t kStride = 4 * simd::kLanes;
  for (size_t block = from; block < rows.size(); block += kStride) {
    if (simd::bits(candidates(block) | candidates(block + simd::kLanes) |
                   candidates(block + 2 * simd::kLanes) | candidates(block + 3 * simd::kLanes)) ==
        0)
      continue;
    for (size_t lane = block; lane < block + kStride; lane += simd::kLanes) {
      for (uint32_t found = simd::bits(candidates(lane)); found != 0; found &= found - 1) {
        const size_t at = lane + static_cast<size_t>(std::countr_zero(found));
        if (at >= rows.size()) return rows.size();
        if (rows[at - 1] == ',' || rows[at - 1] == '\n' || rows[at - 1] == '"') return at;
      }
    }
  }
  return rows.size();
}

}  // namespace riffle::csv
