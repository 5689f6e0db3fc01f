import type { Storage } from "../engine/host.ts";
import type { Folder } from "./storage.ts";

const MOST_HELD_BYTES = 8 << 20;

/**
 * A temporary file that starts in memory. Most never need the disk, and opening a file there takes
 * as long as a small run. Await `settle` between writes, to let it move there.
 */
export class LazyStorage implements Storage {
  private held = new Map<number, Uint8Array>();
  private heldBytes = 0;
  private file?: Storage;
  private moving?: Promise<void>;
  private folder?: Promise<Folder>;
  private failure?: unknown;

  constructor(private readonly openFolder: () => Promise<Folder>) {}

  /** As the core reads Scratch: from within one write. */
  read(offset: number, into: Uint8Array): void {
    if (this.file) {
      this.file.read(offset, into);
      return;
    }
    for (const [start, bytes] of this.held) {
      if (offset < start || offset >= start + bytes.length) continue;
      into.set(bytes.subarray(offset - start, offset - start + into.length));
      return;
    }
    throw new Error("a temporary file is cut short");
  }

  write(offset: number, bytes: Uint8Array): void {
    if (this.failure) {
      const { failure } = this;
      // So that the next run tries again.
      [this.failure, this.moving] = [undefined, undefined];
      throw failure;
    }
    if (this.file) {
      this.file.write(offset, bytes);
    } else {
      this.held.set(offset, bytes.slice());
      this.heldBytes += bytes.length;
    }
  }

  clear(): void {
    this.held.clear();
    this.file?.clear();
  }

  settle(): Promise<void> | undefined {
    if (this.heldBytes > MOST_HELD_BYTES) this.moving ??= this.move();
    return this.moving;
  }

  async remove(): Promise<void> {
    await this.moving;
    await (await this.folder)?.remove();
  }

  private async move(): Promise<void> {
    try {
      this.folder ??= this.openFolder();
      const file = await (await this.folder).create();
      for (const [offset, bytes] of [...this.held].sort(([a], [b]) => a - b))
        file.write(offset, bytes);
      this.file = file;
      this.held = new Map();
    } catch (error) {
      // The next write reports it, in the core's own way.
      this.failure = error;
    }
  }
}
