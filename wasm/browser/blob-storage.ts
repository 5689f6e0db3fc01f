// A temporary file where the browser refuses OPFS, as private windows do. The browser keeps Blobs
// in memory or on disk as it sees fit, and drops them with the page.
import { copyBytes } from "../engine/copy-bytes.ts";
import { storageFull } from "../engine/host.ts";
import { BlobSource } from "./blob-source.ts";
import { Pieces } from "./pieces.ts";
import type { BrowserStorage } from "./storage.ts";

/** Making a Blob is a round trip to another process, so several writes share one. */
const BATCH_BYTES = 2 << 20;

const NOTHING = new Blob();

interface Batch {
  blob: Blob;
}

export class BlobStorage implements BrowserStorage {
  private pieces = new Pieces<{ batch: Batch; from: number; to: number }>();
  /** The batch that has no bytes in its Blob yet, since they are gathered in `pending`. */
  private open?: Batch;
  private pending = new Uint8Array();
  private filled = 0;

  write(offset: number, bytes: Uint8Array): void {
    if (this.filled + bytes.length > this.pending.length) this.closeBatch();
    if (bytes.length > this.pending.length)
      this.pending = new Uint8Array(Math.max(bytes.length, BATCH_BYTES));
    this.open ??= { blob: NOTHING };
    copyBytes(bytes, this.pending.subarray(this.filled));
    this.pieces.put(offset, {
      batch: this.open,
      from: this.filled,
      to: this.filled + bytes.length,
    });
    this.filled += bytes.length;
  }

  read(offset: number, into: Uint8Array): void {
    this.closeBatch();
    for (const { start, content } of this.pieces.within(offset, into.length)) {
      const from = content.from + Math.max(0, offset - start);
      const to = Math.min(content.to, content.from + offset + into.length - start);
      const at = Math.max(0, start - offset);
      readBack(content.batch.blob.slice(from, to), into.subarray(at, at + to - from));
    }
  }

  clear(): void {
    this.pieces = new Pieces();
    [this.open, this.filled] = [undefined, 0];
  }

  async seal(): Promise<Blob> {
    this.closeBatch();
    const whole = new Blob([...new Set(this.pieces.all.map(({ content }) => content.batch.blob))]);
    if (whole.size > 0) readBack(whole.slice(-1), new Uint8Array(1));
    return whole;
  }

  private closeBatch(): void {
    if (this.open) this.open.blob = new Blob([this.pending.subarray(0, this.filled)]);
    [this.open, this.filled] = [undefined, 0];
  }
}

/** A Blob that the browser had no room for is made without complaint, and fails when read. */
function readBack(blob: Blob, into: Uint8Array): void {
  try {
    new BlobSource(blob).read(0, into);
  } catch {
    throw storageFull();
  }
}
