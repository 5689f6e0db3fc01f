#pragma once

#include <cstddef>

#include "formats/csv/header_guess.hpp"

namespace riffle::csv {

// How many leading rows are titles above the table. Skipping a row of the table would lose it,
// so where the rows leave doubt, they are not titles.
size_t countTitleRows(SampleRows rows, const NameHints& hints);

}  // namespace riffle::csv
