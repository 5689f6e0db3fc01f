// Rows as they pass between the core and the SQLite and Parquet libraries. The other end is
// core/formats/typed/cell_stream.cpp, which decides how each value is spelled.
//
// A cell is its tag (1 byte), a count of digits (1 byte), its payload's size (4 bytes), and the
// payload: bytes, or a little-endian 64-bit number.
//
// To the core, each row ends with an End cell, and each piece holds whole rows. The first row has
// each column's name and then its SQL type. A List or an Object runs up to an End of its own.
// From the core, each batch of whole rows is the payload of a List.
import type { Source } from "../engine/host.ts";
import { PIECE_BYTES, readRange } from "./library.ts";

export const Tag = {
  Null: 0,
  Text: 1,
  Bytes: 2,
  /** Text if it is UTF-8. */
  TextOrBytes: 3,
  Boolean: 4,
  Integer: 5,
  Double: 6,
  /** A double that was stored in 32 bits. */
  Single: 7,
  /** Its unscaled digits, as text. */
  Decimal: 8,
  /** Days since 1970. */
  Date: 9,
  /** These count in a second's last digit. */
  Time: 10,
  Timestamp: 11,
  UtcTimestamp: 12,
  List: 13,
  Object: 14,
  End: 15,
} as const;

const HEADER_BYTES = 6;
const utf8 = new TextEncoder();

export class CellWriter {
  private buffer = new Uint8Array(2 * PIECE_BYTES);
  private view = new DataView(this.buffer.buffer);
  private size = 0;

  get isFull(): boolean {
    return this.size >= PIECE_BYTES;
  }

  /** What was written since the last call. It lives until the next cell. */
  take(): Uint8Array {
    const piece = this.buffer.subarray(0, this.size);
    this.size = 0;
    return piece;
  }

  header(columns: { name: string; type: string }[]): void {
    for (const { name, type } of columns) {
      this.text(Tag.Text, name);
      this.text(Tag.Text, type);
    }
    this.mark(Tag.End);
  }

  mark(tag: number): void {
    this.start(tag, 0, 0);
  }

  bytes(tag: number, from: Uint8Array, offset = 0, size = from.length): void {
    const at = this.start(tag, 0, size);
    // For a typical cell, a loop is quicker than making a view to copy.
    if (size > 64) this.buffer.set(from.subarray(offset, offset + size), at);
    else for (let i = 0; i < size; i++) this.buffer[at + i] = from[offset + i] as number;
  }

  text(tag: number, text: string): void {
    const bytes = utf8.encode(text);
    this.bytes(tag, bytes);
  }

  decimal(unscaled: bigint | number, scale: number): void {
    const text = String(unscaled);
    const at = this.start(Tag.Decimal, scale, text.length);
    for (let i = 0; i < text.length; i++) this.buffer[at + i] = text.charCodeAt(i);
  }

  integer(tag: number, value: bigint | number, digits = 0): void {
    const at = this.start(tag, digits, 8);
    this.view.setBigInt64(at, BigInt(value), true);
  }

  double(tag: number, value: number): void {
    const at = this.start(tag, 0, 8);
    this.view.setFloat64(at, value, true);
  }

  private start(tag: number, digits: number, size: number): number {
    const at = this.size;
    this.size += HEADER_BYTES + size;
    if (this.size > this.buffer.length) {
      const larger = new Uint8Array(2 * this.size);
      larger.set(this.buffer);
      this.buffer = larger;
      this.view = new DataView(larger.buffer);
    }
    this.view.setUint16(at, tag | (digits << 8), true);
    this.view.setUint32(at + 2, size, true);
    return at + HEADER_BYTES;
  }
}

/** One batch of the core's rows. After `next`, the other members describe a cell. */
export class CellReader {
  tag = 0;
  start = 0;
  end = 0;
  private readonly view: DataView;

  constructor(readonly batch: Uint8Array) {
    this.view = new DataView(batch.buffer);
  }

  get atEnd(): boolean {
    return this.end === this.batch.length;
  }

  next(): number {
    this.tag = this.view.getUint8(this.end);
    this.start = this.end + HEADER_BYTES;
    this.end = this.start + this.view.getUint32(this.end + 2, true);
    return this.tag;
  }

  bytes = () => this.batch.subarray(this.start, this.end);
  integer = () => this.view.getBigInt64(this.start, true);
  double = () => this.view.getFloat64(this.start, true);
}

export function* batchesOf(input: Source, start = 0, end = input.size): Generator<CellReader> {
  for (let offset = start; offset < end; ) {
    const size = new DataView(readRange(input, offset, HEADER_BYTES).buffer).getUint32(2, true);
    yield new CellReader(readRange(input, offset + HEADER_BYTES, size));
    offset += HEADER_BYTES + size;
  }
}
