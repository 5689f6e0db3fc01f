// Temporary files in the origin private file system. A job holds a Web Lock named after its
// folder for as long as it needs it, so a folder without a lock was left by a tab that is gone.
import { storageFull } from "../engine/host.ts";
import { BlobSource } from "./blob-source.ts";
import { holdLock } from "./locks.ts";
import type { BrowserStorage, Folder } from "./storage.ts";

const PREFIX = "riffle-job-";

const isQuotaError = (error: unknown) =>
  error instanceof DOMException && error.name === "QuotaExceededError";

class OpfsStorage implements BrowserStorage {
  private sealed?: BlobSource;

  constructor(
    private readonly file: FileSystemFileHandle,
    private readonly access: FileSystemSyncAccessHandle,
  ) {}

  read(offset: number, into: Uint8Array): void {
    if (this.sealed) {
      this.sealed.read(offset, into);
    } else if (this.access.read(into, { at: offset }) !== into.length) {
      throw new Error("a temporary file is cut short");
    }
  }

  write(offset: number, bytes: Uint8Array): void {
    try {
      if (this.access.write(bytes, { at: offset }) !== bytes.length) throw storageFull();
    } catch (error) {
      throw isQuotaError(error) ? storageFull() : error;
    }
  }

  clear(): void {
    this.access.truncate(0);
  }

  async seal(): Promise<Blob> {
    this.close();
    const blob = await this.file.getFile();
    this.sealed = new BlobSource(blob);
    return blob;
  }

  close(): void {
    this.access.close();
  }
}

export async function openOpfsFolder(): Promise<Folder> {
  const root = await navigator.storage.getDirectory();
  const name = PREFIX + crypto.randomUUID();
  const unlock = await holdLock(name);
  const folder = await root.getDirectoryHandle(name, { create: true });
  const files: OpfsStorage[] = [];
  return {
    async create() {
      const file = await folder.getFileHandle(crypto.randomUUID(), { create: true });
      const storage = new OpfsStorage(file, await file.createSyncAccessHandle());
      files.push(storage);
      return storage;
    },
    async remove() {
      for (const file of files) file.close();
      await root.removeEntry(name, { recursive: true }).finally(unlock);
    },
  };
}

/** Removes what closed or crashed tabs, and dead workers, left behind. */
export async function sweepOpfs(): Promise<void> {
  const root = await navigator.storage.getDirectory();
  const sweeps = [];
  for await (const name of root.keys()) {
    if (!name.startsWith(PREFIX)) continue;
    const sweep = (lock: Lock | null) => lock && root.removeEntry(name, { recursive: true });
    sweeps.push(navigator.locks.request(name, { ifAvailable: true }, sweep));
  }
  await Promise.allSettled(sweeps);
}
