// What the engine needs from the browser or from Node.

/** Methods do all that was asked, or throw. They must not keep the arrays that they are given. */
export interface Source {
  readonly size: number;
  read(offset: number, into: Uint8Array): void;
}

/**
 * A file that the engine writes. Each write starts where an earlier one did, or past them all.
 * A read spans several writes only in a file that was written from start to end.
 */
export interface Storage {
  read(offset: number, into: Uint8Array): void;
  write(offset: number, bytes: Uint8Array): void;
  clear(): void;
}

export interface InputFiles {
  /** `input` is a position in the recipe's inputs, and `file` is its "file". */
  open(input: number, file: string): Source;
  /** The same for two inputs, in this run or another, only if they have the same bytes. */
  identify(input: number): string;
  /** Whether a file named as the input and then `suffix` has anything in it, if that is known. */
  hasCompanion(input: number, suffix: string): boolean | undefined;
}

export interface Host extends InputFiles {
  scratch: Storage;
  result: Storage;
  memoryBytes: number;
  /** Lets the event loop run, between two slices of work. */
  breathe(): Promise<void>;
  /** For the host's own work, such as reading ahead. It is called every millisecond or so. */
  catchUp?(): Promise<void>;
  /** A temporary file for a library. */
  newStorage(): Promise<Storage>;
  sqliteWasm(): Promise<BufferSource>;
}

/** A fault outside the core, in the words that the user should see. */
export class HostFailure extends Error {
  constructor(
    readonly code: string,
    cause: string,
    readonly remedy: string,
  ) {
    super(cause);
  }
}

export const fileChanged = () =>
  new HostFailure(
    "file-changed",
    "The file was changed, moved or removed after it was chosen.",
    "Choose it again, and run again.",
  );

export const libraryMissing = () =>
  new HostFailure(
    "library-missing",
    "The part of Riffle for this kind of file could not be loaded.",
    "Check the connection, and reload the page.",
  );

export const storageFull = () =>
  new HostFailure(
    "storage-full",
    "There is no room left for temporary files or the result.",
    "Free some disk space, about three times the size of the inputs, and run again.",
  );

export const DEFAULT_MEMORY_BYTES = 2 ** 30;
export const LEAST_MEMORY_BYTES = 16e6;
/** WebAssembly can address 4 GiB, and the allocator needs some slack. */
export const MOST_MEMORY_BYTES = 3.5 * 2 ** 30;
