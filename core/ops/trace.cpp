#include "ops/trace.hpp"

#include <fmt/format.h>

#include "base/diagnostic.hpp"

namespace riffle {
namespace {

[[noreturn]] void tooLargeToWatch() {
  throw Error(
      {.code = "too-large-to-watch",
       .cause = fmt::format("A step can be watched with up to {} rows in each input, and {} out.",
                            Trace::kMostInputRows, grouped(Trace::kMostOutputRows)),
       .remedy = "Try it on a part of the files."});
}

}  // namespace

void Trace::begin(const csv::StoredTable& output) {
  output_ = &output;
  inputs_.clear();
  moves_.clear();
}

void Trace::addInput(Table& table, KeyEncoder encoder) {
  std::vector<InputRow>& rows = inputs_.emplace_back();
  const std::unique_ptr<RowStream> stream = table.open();
  for (RowBatch batch; stream->next(batch);) {
    if (rows.size() + batch.size() > kMostInputRows) tooLargeToWatch();
    for (const Row& row : batch) {
      ByteBuffer key;
      encoder.append(row, key);
      rows.push_back({.line = row.line,
                      .values = valuesOf(row.text, table.schema().size()),
                      .key = encoder.describe(row.text),
                      .encodedKey = std::string(key.view())});
    }
  }
}

void Trace::add(Move move) {
  move.rowsOut = output_->rowCount();
  if (move.rowsOut > kMostOutputRows) tooLargeToWatch();
  moves_.push_back(move);
}

}  // namespace riffle
