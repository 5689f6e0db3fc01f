#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/bytes.hpp"
#include "keys/key_encoder.hpp"
#include "ops/record.hpp"

namespace riffle {

// Some records, in the order of their `starts`. Any other bytes are to be passed over.
//
// Small writes are slow in memory that another core has just read. So a thread puts records
// together in a block of its own, and hands over a copy.
struct RecordBlock {
  ByteBuffer bytes;
  std::vector<uint32_t> starts;

  [[nodiscard]] const Record& at(uint32_t start) const { return Record::at(bytes.data() + start); }

  void add(const Record& record) {
    starts.push_back(static_cast<uint32_t>(bytes.size()));
    bytes.appendPadded(record.bytes());
  }

  void add(const RecordBlock& other);

  // `tag` is the position of the rows' input.
  void add(const RowBatch& rows, KeyEncoder& encoder, size_t tag);

  void clear() {
    bytes.clear();
    starts.clear();
  }
};

}  // namespace riffle
