import { copyBytes } from "../engine/copy-bytes.ts";
import { fileChanged, type Source } from "../engine/host.ts";

/** Reads a Blob synchronously. Each read is a round trip to another process, and so is slow. */
export class BlobSource implements Source {
  readonly size: number;

  constructor(private readonly blob: Blob) {
    this.size = blob.size;
    // A file that has gone has size 0, and only a read tells it from an empty one.
    if (this.size === 0) bytesOf(blob);
  }

  read(offset: number, into: Uint8Array): void {
    const bytes = bytesOf(this.blob.slice(offset, offset + into.length));
    if (bytes.length !== into.length) throw fileChanged();
    copyBytes(bytes, into);
  }
}

function bytesOf(blob: Blob) {
  try {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
  } catch (error) {
    const isGone = error instanceof DOMException && /^Not(Readable|Found)Error$/.test(error.name);
    throw isGone ? fileChanged() : error;
  }
}
