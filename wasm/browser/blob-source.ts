import { fileChanged, type Source } from "../engine/host.ts";

const SMALLEST_WINDOW = 1 << 16;
const LARGEST_WINDOW = 4 << 20;

/**
 * Reads a Blob synchronously. Each read is a round trip to another process, so a reader that
 * keeps going forward gets ever larger windows.
 */
export class BlobSource implements Source {
  readonly size: number;
  private window = new Uint8Array();
  private windowStart = 0;

  /** `mostBytes` bounds the window, for when many sources are open. */
  constructor(
    private readonly blob: Blob,
    private readonly mostBytes = LARGEST_WINDOW,
  ) {
    this.size = blob.size;
    // A file that has gone has size 0, and only a read tells it from an empty one.
    if (this.size === 0) this.fetch(blob);
  }

  read(offset: number, into: Uint8Array): void {
    for (let done = 0; done < into.length; ) {
      const at = offset + done;
      if (at < this.windowStart || at >= this.windowStart + this.window.length) {
        this.moveWindow(at, into.length - done);
      }
      const start = at - this.windowStart;
      const part = this.window.subarray(start, start + into.length - done);
      into.set(part, done);
      done += part.length;
    }
    if (offset + into.length === this.size && this.window.length > SMALLEST_WINDOW) {
      this.window = new Uint8Array();
    }
  }

  private moveWindow(start: number, needed: number): void {
    const isSequential = start === this.windowStart + this.window.length;
    const ahead = Math.max(isSequential ? 4 * this.window.length : 0, SMALLEST_WINDOW);
    const size = Math.max(needed, Math.min(ahead, this.mostBytes, LARGEST_WINDOW));
    this.window = this.fetch(this.blob.slice(start, start + size));
    this.windowStart = start;
    if (this.window.length === 0) throw fileChanged();
  }

  private fetch(part: Blob) {
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(part));
    } catch (error) {
      const isGone = error instanceof DOMException && /^Not(Readable|Found)Error$/.test(error.name);
      throw isGone ? fileChanged() : error;
    }
  }
}
