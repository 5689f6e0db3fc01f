// A temporary file where the browser refuses OPFS, as private windows do. The browser keeps Blobs
// in memory or on disk as it sees fit, and drops them with the page.
import { storageFull } from "../engine/host.ts";
import { BlobSource } from "./blob-source.ts";
import { Pieces } from "./pieces.ts";
import type { BrowserStorage } from "./storage.ts";

export class BlobStorage implements BrowserStorage {
  private pieces = new Pieces<Blob>();

  write(offset: number, bytes: Uint8Array): void {
    // A Blob cannot be made from memory that threads share.
    const part = bytes.buffer instanceof ArrayBuffer ? bytes : bytes.slice();
    this.pieces.put(offset, new Blob([part as Uint8Array<ArrayBuffer>]));
  }

  read(offset: number, into: Uint8Array): void {
    const parts = this.pieces.within(offset, into.length);
    const start = offset - (parts[0]?.start ?? 0);
    readBack(new Blob(parts.map(({ content }) => content)).slice(start, start + into.length), into);
  }

  clear(): void {
    this.pieces = new Pieces();
  }

  async seal(): Promise<Blob> {
    const whole = new Blob(this.pieces.all.map(({ content }) => content));
    if (whole.size > 0) readBack(whole.slice(-1), new Uint8Array(1));
    return whole;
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
