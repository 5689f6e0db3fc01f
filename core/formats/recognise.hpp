#pragma once

#include <string>
#include <string_view>

#include "base/io.hpp"
#include "formats/csv/csv_options.hpp"

// Keeps files that are not delimited text from being misread as such.
namespace riffle {

// Throws Error if the file's first bytes or its name show another format.
void refuseOtherFormats(Source& source, const std::string& file);

// Throws Error if `head`, the start of the file as decoded, is full of control characters.
// If decoding broke off, the raw bytes are judged instead.
void refuseBinary(Source& source, std::string_view head, bool isBroken,
                  const csv::ReadOptions& options);

}  // namespace riffle
