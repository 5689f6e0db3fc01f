// The core reads synchronously, but a browser's only fast way through a file is a stream, which
// another process fills while the core works. So between slices, streams run a little ahead of
// each place where the core is reading. Whatever they lack is read the slow way.
import { copyBytes } from "../engine/copy-bytes.ts";
import type { Source } from "../engine/host.ts";
import { BlobSource } from "./blob-source.ts";

const LANE_BYTES = { least: 128 << 10, most: 4 << 20 };
/** Detection and sampling read the start of a file several times. */
const MOST_HEAD_BYTES = 1 << 20;
const MOST_LANES = 128;

/** Older browsers cannot stream a Blob into a given buffer, and read all of it the slow way. */
const HAS_BYTE_STREAMS = (() => {
  try {
    return Boolean(new Blob().stream().getReader({ mode: "byob" }));
  } catch {
    return false;
  }
})();

/** A stream from some offset on, with its latest bytes in a ring. */
class Lane {
  private readonly reader: ReadableStreamBYOBReader;
  private ring: ArrayBuffer;
  private readonly capacity: number;

  /** The file's bytes from `start` up to `end` are in the ring, each at its offset's remainder. */
  private start: number;
  private end: number;
  isOpen = true;

  constructor(
    private readonly blob: Blob,
    offset: number,
    capacity: number,
  ) {
    this.reader = blob.slice(offset).stream().getReader({ mode: "byob" });
    this.capacity = Math.min(capacity, blob.size - offset);
    this.ring = new ArrayBuffer(this.capacity);
    this.start = offset;
    this.end = offset;
  }

  /** Whether a read at this offset continues this lane's reading. */
  leadsTo(offset: number, slack: number): boolean {
    return this.isOpen && offset >= this.start && offset <= Math.max(this.start, this.end) + slack;
  }

  /** Copies what it has, and returns how much that was. */
  read(offset: number, into: Uint8Array): number {
    // A library may read while the stream has the ring.
    if (this.ring.byteLength === 0) return 0;
    const count = Math.max(0, Math.min(into.length, this.end - offset));
    const at = offset % this.capacity;
    const first = new Uint8Array(this.ring, at, Math.min(count, this.capacity - at));
    copyBytes(first, into);
    copyBytes(new Uint8Array(this.ring, 0, count - first.length), into.subarray(first.length));
    // Not past these bytes, since the core may step back to a character's start.
    this.start = offset;
    return count;
  }

  async fill(): Promise<void> {
    const wanted = Math.min(this.start + this.capacity, this.blob.size);
    while (this.isOpen && this.end < wanted) {
      const at = this.end % this.capacity;
      const room = new Uint8Array(this.ring, at, Math.min(wanted - this.end, this.capacity - at));
      // After a failure, the slow read meets the same fault and reports it.
      const bytes = (await this.reader.read(room).catch(() => undefined))?.value;
      if (!bytes?.length) return this.close();
      this.ring = bytes.buffer;
      this.end += bytes.length;
    }
  }

  close(): void {
    this.isOpen = false;
    this.ring = new ArrayBuffer(0);
    this.reader.cancel().catch(() => {});
  }
}

export class ReadAhead {
  /** The least recently used first. */
  private readonly lanes = new Set<Lane>();
  private readonly laneBytes: number;
  private readonly headBytes: number;

  private readonly heads = new Map<Blob, Uint8Array>();

  constructor(
    private readonly blobs: Blob[],
    memoryBytes: number,
  ) {
    const share = Math.floor(memoryBytes / 16 / blobs.length);
    this.laneBytes = Math.min(LANE_BYTES.most, Math.max(LANE_BYTES.least, share));
    this.headBytes = Math.min(MOST_HEAD_BYTES, share);
  }

  /** Reads the start of every file, all at once, does the work, and frees what it took. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    const readHead = async (blob: Blob) =>
      this.heads.set(blob, new Uint8Array(await blob.slice(0, this.headBytes).arrayBuffer()));
    // After a failure, the slow read meets the same fault and reports it.
    await Promise.allSettled([...new Set(this.blobs)].map(readHead));
    try {
      return await work();
    } finally {
      for (const lane of this.lanes) lane.close();
      this.lanes.clear();
      this.heads.clear();
    }
  }

  open(blob: Blob): Source {
    const slow = new BlobSource(blob);
    let lanes: Lane[] = [];

    const readOn = (offset: number, into: Uint8Array) => {
      const end = offset + into.length;
      const lane = lanes.find((open) => open.leadsTo(offset, into.length));
      const count = lane?.read(offset, into) ?? 0;
      if (count < into.length) slow.read(offset + count, into.subarray(count));
      if (lane) this.use(lane);
      if (end === blob.size) {
        lane?.close();
        // A stream does not notice that its file was changed under it. A fresh read does.
        if (lane) slow.read(end - 1, new Uint8Array(1));
      } else if (!lane && HAS_BYTE_STREAMS) {
        lanes = [
          ...lanes.filter(({ isOpen }) => isOpen),
          this.use(new Lane(blob, offset, this.laneBytes)),
        ];
      }
    };

    const read = (offset: number, into: Uint8Array) => {
      const inHead =
        this.heads.get(blob)?.subarray(offset, offset + into.length) ?? new Uint8Array();
      copyBytes(inHead, into);
      if (inHead.length < into.length) readOn(offset + inHead.length, into.subarray(inHead.length));
    };
    return { size: blob.size, read };
  }

  async fill(): Promise<void> {
    for (const lane of this.lanes) {
      if (lane.isOpen) await lane.fill();
      else this.lanes.delete(lane);
    }
  }

  private use(lane: Lane): Lane {
    this.lanes.delete(lane);
    this.lanes.add(lane);
    const [stalest] = this.lanes;
    if (stalest && this.lanes.size > MOST_LANES) {
      stalest.close();
      this.lanes.delete(stalest);
    }
    return lane;
  }
}
