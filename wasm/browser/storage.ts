import type { Storage } from "../engine/host.ts";

export interface BrowserStorage extends Storage {
  /** Ends the writing of a file that was written from start to end. It can still be read. */
  seal(): Promise<Blob>;
}

/** Temporary files on the disk, which are removed together. */
export interface Folder {
  create(): Promise<BrowserStorage>;
  remove(): Promise<void>;
}
