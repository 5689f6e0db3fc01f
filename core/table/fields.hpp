#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/simd.hpp"

// A "field" is a cell as it stands in a canonical row, quotes included. Its "value" is its text.
namespace riffle {

// Appends a value as a field, in quotes if it holds the delimiter, a quote or a line end.
void appendField(ByteBuffer& out, std::string_view value, std::string_view delimiter = ",");

void appendQuoted(ByteBuffer& out, std::string_view value);

// Whether a field is NULL or empty text.
inline bool isEmptyField(std::string_view field) { return field.empty() || field == R"("")"; }

std::string_view unquote(std::string_view field, ByteBuffer& scratch);

// The value of a padded field. It is padded too, and may live in `scratch`.
inline std::string_view valueOf(std::string_view field, ByteBuffer& scratch) {
  if (!field.starts_with('"')) return inRegisters(field);
  return inRegisters(unquote(field, scratch));
}

// The values of a padded canonical row, for code that is not in a hurry.
std::vector<std::string> valuesOf(std::string_view row, size_t columns);

ByteBuffer rowOf(std::span<const std::string> values);

// Finds the fields of canonical rows, looking no further into a row than its user needs.
class SplitRow {
 public:
  // Finds every field.
  explicit SplitRow(size_t columns) : SplitRow(columns, columns) {}

  // Finds the first `commas` commas: the fields before them, and the rest of the row as one run.
  SplitRow(size_t columns, size_t commas)
      : commas_(columns == 0 ? 0 : std::min(commas, columns - 1)),
        columns_(columns),
        starts_(columns + simd::kLanes + 1) {}

  void assign(std::string_view row) {
    row_ = row;
    if (commas_ > 0) findCommas();
    starts_[columns_] = static_cast<uint32_t>(row.size() + 1);
  }

  [[nodiscard]] std::string_view text() const { return row_; }
  [[nodiscard]] std::string_view field(size_t column) const { return run(column, column + 1); }

  // The fields from `first` up to but not including `end`, with the commas between them.
  [[nodiscard]] std::string_view run(size_t first, size_t end) const {
    return {row_.data() + starts_[first], starts_[end] - 1 - starts_[first]};
  }

 private:
  // Canonical quotes always pair up, so a comma is quoted if an odd number of them precede it:
  //   a,"b,c",d   quotes 001000100 -> quoted 001111000
  static uint32_t oddSoFar(uint32_t quotes) {
    for (size_t shift = 1; shift < simd::kLanes; shift *= 2) {
      quotes ^= quotes << shift;
    }
    return quotes;
  }

  void findCommas() {
    uint32_t* next = starts_.data() + 1;
    const uint32_t* const last = starts_.data() + commas_;
    uint32_t carry = 0;  // All ones while a quote is open.
    // Commas past the row's end may be noted too. They are never among the first `commas_`.
    for (uint32_t at = 0; next <= last && at < row_.size(); at += simd::kLanes) {
      const simd::Bytes bytes = simd::load(row_.data() + at);
      uint32_t commas = simd::bits(bytes == simd::splat(','));
      if (const uint32_t quotes = simd::bits(bytes == simd::splat('"')); (quotes | carry) != 0) {
        const uint32_t quoted = oddSoFar(quotes) ^ carry;
        commas &= ~quoted;
        carry = 0U - ((quoted >> (simd::kLanes - 1)) & 1U);
      }
      for (; commas != 0; commas &= commas - 1) {
        *next++ = at + static_cast<uint32_t>(std::countr_zero(commas)) + 1;
      }
    }
  }

  size_t commas_;
  size_t columns_;
  std::string_view row_;
  std::vector<uint32_t> starts_;  // Where each field starts, and where one more would.
};

}  // namespace riffle
