#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/csv/header_guess.hpp"
#include "formats/csv/row_reader.hpp"
#include "formats/file_options.hpp"

namespace riffle::csv {

// How a file is read: the recipe's options, and a guess for each that it leaves out.
struct Sniffed {
  Framing framing;
  bool hasHeader = true;
  bool isHeaderDoubtful = false;
  bool hasRule = false;  // A line of dashes follows the header.
  size_t usualWidth = 0;
  size_t filledWidth = 0;  // No sampled row has a value beyond this many columns.
  std::string firstTitle;  // Set if titles were guessed.
};

constexpr size_t kSampleRows = 200;

// Decides on the header and the table's width, and returns how many of the rows are titles.
size_t judgeRows(SampleRows sample, const ReadOptions& options, Sniffed& sniffed);

// `head` is the padded start of the file's text, and `isWhole` says that it is all of it.
Sniffed sniff(std::string_view head, bool isWhole, const ReadOptions& options);

// Whether a canonical row has nothing but delimiters and spaces.
inline bool isBlankRow(std::string_view row) {
  constexpr char kDosEndOfFile = 0x1A;  // `copy a+b` leaves one on a line of its own.
  return std::ranges::all_of(row, [](char byte) {
    return byte == ',' || byte == ' ' || byte == '\t' || byte == kDosEndOfFile;
  });
}

// The number of fields up to a canonical row's last non-empty one.
size_t filledWidthOf(std::string_view row, size_t fields);

}  // namespace riffle::csv
