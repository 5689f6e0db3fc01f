import { createWriteStream, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { HostFailure, type Storage } from "../engine/host.ts";
import { atPath, codeOf, PendingFile, pathFailure, TemporaryFile } from "./files.ts";

/** Somewhere that gets all of what was written to `storage`, or none of it. */
export interface Destination {
  storage: Storage;
  deliver(): Promise<void>;
}

const statOf = (path: string) =>
  atPath(path, () => statSync(path, { throwIfNoEntry: false, bigint: true }));

export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [statOf(a), statOf(b)];
  if (!first || !second) return resolve(a) === resolve(b);
  return first.isFile() && first.dev === second.dev && first.ino === second.ino;
}

function streamed(open: () => Writable, name: string, scratchFolder: string): Destination {
  const storage = new TemporaryFile(scratchFolder);
  const deliver = () =>
    pipeline(storage.stream(), open()).catch((error) => {
      if (codeOf(error) !== "EPIPE") throw pathFailure(error, name);
      throw new HostFailure(
        "output-closed",
        "The output was closed before all of the result was written.",
        "To keep all of it, write it to a file with -o.",
      );
    });
  return { storage, deliver };
}

/** A file, or standard output when there is no path. */
export function destinationFor(path: string | undefined, scratchFolder: string): Destination {
  if (path === undefined) return streamed(() => process.stdout, "The output", scratchFolder);
  const existing = statOf(path);
  if (existing?.isDirectory()) throw pathFailure({ code: "EISDIR" }, path);
  // A device or a pipe, such as /dev/null, must be written to and not replaced.
  if (existing && !existing.isFile())
    return streamed(() => createWriteStream(path), path, scratchFolder);
  const storage = new PendingFile(path);
  return { storage, deliver: async () => storage.commit() };
}
