// Temporary files where the browser refuses OPFS, as private windows do. The browser keeps Blobs
// in memory or on disk as it sees fit, and drops them with the page.
import { storageFull } from "../engine/host.ts";
import { BlobSource } from "./blob-source.ts";
import type { BrowserStorage, Folder } from "./storage.ts";

interface Piece {
  offset: number;
  blob: Blob;
}

class BlobStorage implements BrowserStorage {
  /** One for each write, by offset. */
  private pieces: Piece[] = [];

  write(offset: number, bytes: Uint8Array): void {
    const index = this.indexAt(offset);
    // A Blob cannot be made from memory that threads share.
    const piece = { offset, blob: new Blob([crossOriginIsolated ? bytes.slice() : (bytes as Uint8Array<ArrayBuffer>)]) };
    if (this.pieces[index]?.offset === offset) this.pieces[index] = piece;
    else this.pieces.splice(index + 1, 0, piece);
  }

  read(offset: number, into: Uint8Array): void {
    const first = this.indexAt(offset);
    const parts = this.pieces.slice(first, this.indexAt(offset + into.length - 1) + 1);
    const start = offset - (parts[0]?.offset ?? 0);
    readBack(new Blob(parts.map(({ blob }) => blob)).slice(start, start + into.length), into);
  }

  clear(): void {
    this.pieces = [];
  }

  async seal(): Promise<Blob> {
    const whole = new Blob(this.pieces.map(({ blob }) => blob));
    if (whole.size > 0) readBack(whole.slice(-1), new Uint8Array(1));
    return whole;
  }

  /** The last piece that starts at or before the offset, or -1. */
  private indexAt(offset: number): number {
    let [low, high] = [0, this.pieces.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.pieces[middle]?.offset ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low - 1;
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

export const blobFolder: Folder = {
  create: async () => new BlobStorage(),
  remove: async () => {},
};
