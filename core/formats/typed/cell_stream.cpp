#include "formats/typed/cell_stream.hpp"

#include <cstring>

#include <fmt/format.h>

#include "base/block_writer.hpp"
#include "base/utf8.hpp"
#include "formats/json/json_text.hpp"
#include "formats/typed/declared_type.hpp"
#include "formats/typed/spelling.hpp"

namespace riffle::typed {
namespace {

enum class Tag : uint8_t {
  Null,
  Text,
  Bytes,
  TextOrBytes,
  Boolean,
  Integer,
  Double,
  Single,
  Decimal,
  Date,
  Time,
  Timestamp,
  UtcTimestamp,
  List,
  Object,
  End,
};

struct [[gnu::packed]] CellHeader {
  Tag tag;
  uint8_t digits;  // A decimal's scale, or the digits of a second that a time counts in.
  uint32_t size;
};

template <typename Number>
Number numberIn(std::string_view payload) {
  Number number{};
  std::memcpy(&number, payload.data(), sizeof number);
  return number;
}

class CellDecoder {
 public:
  explicit CellDecoder(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool atEnd() const { return rest_.empty(); }

  // Returns false at the end of a row or of a nested value.
  bool read(Value& value) {
    const Tag tag = readFlat(value);
    if (tag != Tag::List && tag != Tag::Object) return tag != Tag::End;
    ByteBuffer text;
    json::JsonText json(text);
    readNested(tag, json);
    value = {.kind = Kind::Json, .text = std::string(text.view())};
    return true;
  }

 private:
  Tag readFlat(Value& value) {
    const auto header = numberIn<CellHeader>(rest_);
    const std::string_view payload = rest_.substr(sizeof header, header.size);
    rest_.remove_prefix(sizeof header + header.size);
    const auto set = [&](Kind kind, std::string_view text) {
      value.kind = kind;
      value.text = text;
    };
    const auto count = [&] { return numberIn<int64_t>(payload); };
    switch (header.tag) {
      case Tag::Text: set(Kind::Text, payload); break;
      case Tag::TextOrBytes:
        set(Kind::Text, payload);
        if (utf8Prefix(payload) == payload.size() && !payload.contains('\0')) break;
        [[fallthrough]];
      case Tag::Bytes: set(Kind::Binary, spellBytes(payload)); break;
      case Tag::Boolean: set(Kind::Boolean, count() != 0 ? "true" : "false"); break;
      case Tag::Integer: set(Kind::Integer, fmt::format_int(count()).c_str()); break;
      case Tag::Double: set(Kind::Float, spellFloat(numberIn<double>(payload))); break;
      case Tag::Single:
        set(Kind::Float, spellFloat(static_cast<float>(numberIn<double>(payload))));
        break;
      case Tag::Decimal: set(Kind::Decimal, spellDecimal(payload, header.digits)); break;
      case Tag::Date: set(Kind::Date, spellMoment({.day = count()})); break;
      case Tag::Time:
        set(Kind::Time, spellTime(Moment::ofTicks(count(), header.digits).nanos));
        break;
      case Tag::Timestamp:
      case Tag::UtcTimestamp: {
        Moment moment = Moment::ofTicks(count(), header.digits);
        moment.isUtc = header.tag == Tag::UtcTimestamp;
        set(Kind::Timestamp, spellMoment(moment));
        break;
      }
      default: set(Kind::Null, "");
    }
    return header.tag;
  }

  // NOLINTNEXTLINE(misc-no-recursion): JsonText limits the depth.
  void readNested(Tag container, json::JsonText& json) {
    const bool isObject = container == Tag::Object;
    json.open(isObject ? '{' : '[');
    Value value;
    for (bool isKey = isObject;; isKey = isObject && !isKey) {
      const Tag tag = readFlat(value);
      if (tag == Tag::End) break;
      if (tag == Tag::List || tag == Tag::Object) {
        readNested(tag, json);
      } else if (isKey) {
        json.key(value.text);
      } else {
        json.value(value.kind, value.text);
      }
    }
    json.close(isObject ? '}' : ']');
  }

  std::string_view rest_;
};

void appendCell(Tag tag, std::string_view payload, ByteBuffer& out) {
  const CellHeader header{.tag = tag, .digits = 0, .size = static_cast<uint32_t>(payload.size())};
  char* const to = out.prepare(sizeof header);
  std::memcpy(to, &header, sizeof header);
  out.commit(to + sizeof header);
  out.append(payload);
}

template <typename Number>
void appendNumber(Tag tag, Number number, ByteBuffer& out) {
  appendCell(tag, {reinterpret_cast<const char*>(&number), sizeof number}, out);
}

void appendExact(Cell cell, const ColumnType& type, ByteBuffer& out) {
  if (cell.kind == Kind::Decimal) {
    const std::string digits = readNumber(cell.text).value_or(PlainNumber()).unscaled(type.scale);
    if (const std::optional<int64_t> small = readInteger(digits)) {
      appendNumber(Tag::Integer, *small, out);
    } else {
      appendCell(Tag::Decimal, digits, out);
    }
    return;
  }
  const Moment moment =
      (cell.kind == Kind::Time ? readTime : readMoment)(cell.text).value_or(Moment());
  appendNumber(Tag::Integer, cell.kind == Kind::Date ? moment.day : moment.ticks(type.secondDigits),
               out);
}

void appendTyped(Cell cell, const ColumnType& type, CellStyle style, ByteBuffer& out) {
  constexpr Kinds kExactKinds{Kind::Decimal, Kind::Date, Kind::Time, Kind::Timestamp};
  if (style.hasDecimalsAndDates && kExactKinds.has(cell.kind)) {
    appendExact(cell, type, out);
    return;
  }
  switch (cell.kind) {
    case Kind::Null: appendCell(Tag::Null, {}, out); break;
    case Kind::Boolean:
      appendNumber(Tag::Integer, int64_t{cell.text == "true" ? 1 : 0}, out);
      break;
    case Kind::Binary: appendCell(Tag::Bytes, bytesOfHex(cell.text.substr(2)), out); break;
    case Kind::Integer:
    case Kind::Decimal:
      if (const std::optional<int64_t> integer = readInteger(cell.text)) {
        appendNumber(Tag::Integer, *integer, out);
        break;
      }
      [[fallthrough]];
    case Kind::Float: appendNumber(Tag::Double, readFloat(cell.text).value_or(0), out); break;
    default: appendCell(Tag::Text, cell.text, out);
  }
}

}  // namespace

Task readCells(LibraryCall& call, Conversion conversion) {
  Converted& result = conversion.result;
  result.rows = conversion.newStore();
  result.names.clear();
  result.reading.hasLines = false;
  RowStore& rows = *result.rows;
  std::vector<DeclaredType> types;
  bool hasHeader = false;
  Value value;
  for (ByteBuffer piece; !conversion.hasEnough(rows) && call.take(piece); piece.clear()) {
    CellDecoder cells(piece.view());
    if (!hasHeader && !cells.atEnd()) {
      hasHeader = true;
      while (cells.read(value)) {
        result.names.push_back(value.text);
        cells.read(value);
        types.push_back(DeclaredType::of(value.text));
        rows.declare(types.size() - 1, types.back().kind);
      }
    }
    while (!cells.atEnd()) {
      rows.beginRow();
      for (size_t column = 0; cells.read(value); ++column) {
        types[column].apply(value);
        rows.add(column, value.kind, value.text);
      }
      rows.endRow(rows.rowCount() + 1);
    }
    conversion.workspace.activity.rowsRead = rows.rowCount();
    co_await pause();
  }
  rows.finish();
}

Task writeCells(Table& table, std::span<const ColumnType> types, CellStyle style, Sink& out,
                const Budget& budget) {
  BlockWriter writer(out, budget.chunkBytes);
  ByteBuffer frame;
  for (TypedRows rows(table, types); rows.next(); frame.clear()) {
    for (const Row& row : rows.batch()) {
      const std::span<const Cell> cells = rows.cellsOf(row);
      for (size_t i = 0; i < cells.size(); ++i) appendTyped(cells[i], types[i], style, frame);
    }
    appendCell(Tag::List, frame.view(), writer.pending());
    writer.writeFullBlocks();
    co_await pause();
  }
  writer.finish();
}

Task drain(LibraryCall& call, Sink& out, const Budget& budget) {
  BlockWriter writer(out, budget.chunkBytes);
  while (call.take(writer.pending())) {
    writer.writeFullBlocks();
    co_await pause();
  }
  writer.finish();
}

}  // namespace riffle::typed
