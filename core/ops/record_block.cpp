#include "ops/record_block.hpp"

#include <algorithm>

namespace riffle {

void RecordBlock::add(const RecordBlock& other) {
  const auto shift = static_cast<uint32_t>(bytes.size());
  bytes.append(other.bytes.view());
  starts.resize(starts.size() + other.starts.size());
  std::ranges::transform(other.starts, starts.end() - std::ssize(other.starts),
                         [shift](uint32_t start) { return start + shift; });
}

void RecordBlock::add(const RowBatch& rows, KeyEncoder& encoder, size_t tag) {
  for (const Row& row : rows) {
    const size_t start = bytes.size();
    const size_t keyStart = start + sizeof(Record);
    bytes.commit(bytes.prepare(sizeof(Record)) + sizeof(Record));
    const KeyEncoder::Encoded key = encoder.append(row, bytes);
    *reinterpret_cast<Record*>(bytes.data() + start) = {
        .keySize = static_cast<uint32_t>(bytes.size() - keyStart),
        .primarySize = static_cast<uint32_t>(key.primarySize),
        .textSize = static_cast<uint32_t>(row.text.size()),
        .line = row.line,
        .hasEmptyKeyPart = key.hasEmptyPart ? 1U : 0U,
        .tag = tag};
    bytes.appendPadded(row.text);
    starts.push_back(static_cast<uint32_t>(start));
  }
}

}  // namespace riffle
