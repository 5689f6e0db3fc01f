#pragma once

#include <cstddef>
#include <string_view>

namespace riffle::csv {

// Whether a spreadsheet would run the value: it starts with = + - or @, and is not a number, a
// phone number or a lone dash.
bool isFormula(std::string_view value);

// The position of the next byte, from `from` on, that may start a formula in padded canonical
// rows; or their size. Precondition: `from` is at least 1.
size_t findPossibleFormula(std::string_view rows, size_t from);

}  // namespace riffle::csv
