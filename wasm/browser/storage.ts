import type { Storage } from "../engine/host.ts";

export interface BrowserStorage extends Storage {
  /** Ends the writing of a file that was written from start to end. It can still be read. */
  seal(): Promise<Blob>;
}

/** The temporary files of one job. */
export interface Folder {
  create(): Promise<BrowserStorage>;
  remove(): Promise<void>;
}
