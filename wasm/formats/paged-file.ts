// Files as SQLite wants them, read and written anywhere in small pieces, over the host's files,
// which are slow at small reads and can only be written in whole blocks.
import type { Source, Storage } from "../engine/host.ts";

const BLOCK_BYTES = 64 << 10;
const MOST_HELD_BLOCKS = 32;

interface Block {
  bytes: Uint8Array;
  isChanged: boolean;
}

export class PagedFile {
  /** The least recently loaded first. */
  private readonly held = new Map<number, Block>();

  private constructor(
    public size: number,
    private readonly load: (index: number, into: Uint8Array) => void,
    private readonly store?: (index: number, bytes: Uint8Array) => void,
  ) {}

  static reading(source: Source): PagedFile {
    return new PagedFile(source.size, (index, into) => {
      const offset = index * BLOCK_BYTES;
      source.read(offset, into.subarray(0, source.size - offset));
    });
  }

  /** Makes empty files, which share one Storage. */
  static makerOn(storage: Storage): () => PagedFile {
    let usedBytes = 0;
    return () => {
      const offsets = new Map<number, number>();
      const load = (index: number, into: Uint8Array) => {
        const offset = offsets.get(index);
        if (offset !== undefined) storage.read(offset, into);
      };
      return new PagedFile(0, load, (index, bytes) => {
        const offset = offsets.get(index) ?? usedBytes;
        usedBytes = Math.max(usedBytes, offset + BLOCK_BYTES);
        offsets.set(index, offset);
        storage.write(offset, bytes);
      });
    };
  }

  /** Precondition: the range lies within `size`. */
  read(offset: number, into: Uint8Array): void {
    this.visit(offset, into.length, (block, at, done, count) => {
      into.set(block.bytes.subarray(at, at + count), done);
    });
  }

  write(offset: number, bytes: Uint8Array): void {
    if (!this.store) throw new Error("the file is read-only");
    this.size = Math.max(this.size, offset + bytes.length);
    this.visit(offset, bytes.length, (block, at, done, count) => {
      block.bytes.set(bytes.subarray(done, done + count), at);
      block.isChanged = true;
    });
  }

  private visit(
    offset: number,
    size: number,
    use: (block: Block, at: number, done: number, count: number) => void,
  ): void {
    for (let done = 0; done < size; ) {
      const at = (offset + done) % BLOCK_BYTES;
      const count = Math.min(size - done, BLOCK_BYTES - at);
      use(this.block(Math.floor((offset + done) / BLOCK_BYTES)), at, done, count);
      done += count;
    }
  }

  private block(index: number): Block {
    const found = this.held.get(index);
    if (found) return found;
    const [oldest] = this.held;
    if (oldest && this.held.size >= MOST_HELD_BLOCKS) {
      if (oldest[1].isChanged) this.store?.(oldest[0], oldest[1].bytes);
      this.held.delete(oldest[0]);
    }
    const block = { bytes: new Uint8Array(BLOCK_BYTES), isChanged: false };
    this.load(index, block.bytes);
    this.held.set(index, block);
    return block;
  }
}
