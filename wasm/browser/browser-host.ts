// What a run and a look at a file's first rows both need of the browser.
import sqliteUrl from "@sqlite.org/sqlite-wasm/sqlite3.wasm?url";
import { type Host, HostFailure, type InputFiles, type Source } from "../engine/host.ts";
import type { Files } from "./api.ts";
import { BlobSource } from "./blob-source.ts";
import { openFolder } from "./folders.ts";
import { LazyStorage } from "./lazy-storage.ts";
import type { Folder } from "./storage.ts";

export function inputFiles(
  files: Files,
  open = (file: Blob): Source => new BlobSource(file),
): InputFiles {
  return {
    open(input) {
      const file = files[input];
      if (file) return open(file.blob);
      throw new HostFailure(
        "missing-file",
        "This file has not been added.",
        "Add it, or another in its place.",
      );
    },
    identify: (input) => String(files[input]?.id),
    hasCompanion: () => undefined,
  };
}

// Unlike a timer, a message is neither delayed nor throttled in a background tab.
const channel = new MessageChannel();
export function breathe(): Promise<void> {
  return new Promise((resolve) => {
    channel.port1.addEventListener("message", () => resolve(), { once: true });
    channel.port1.start();
    channel.port2.postMessage(undefined);
  });
}

export const sqliteWasm = async () => (await fetch(sqliteUrl)).arrayBuffer();

/** Runs `look` with a host that leaves nothing behind, and touches the disk only if it must. */
export async function withSampleHost<T>(
  files: Files,
  memoryBytes: number,
  look: (host: Host) => Promise<T>,
): Promise<T> {
  const scratch = new LazyStorage(openFolder);
  let folder: Promise<Folder> | undefined;
  const newStorage = async () => {
    folder ??= openFolder();
    return (await folder).create();
  };
  try {
    return await look({
      ...inputFiles(files),
      ...{ scratch, result: scratch, memoryBytes, newStorage, sqliteWasm, breathe },
      catchUp: async () => scratch.settle(),
    });
  } finally {
    await scratch.remove();
    await (await folder)?.remove();
  }
}
