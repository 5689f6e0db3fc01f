// The engine's files, on Node's file system.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  fileChanged,
  HostFailure,
  type Source,
  type Storage,
  storageFull,
} from "../engine/host.ts";

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code;

/** Says why a path could not be used, in the user's terms. */
export function pathFailure(error: unknown, path: string): unknown {
  const code = codeOf(error);
  if (code === "ENOSPC" || code === "EDQUOT" || code === "EFBIG") return storageFull();
  const problem = {
    ENOENT: "does not exist",
    ENOTDIR: "does not exist",
    EISDIR: "is a folder",
    EACCES: "is not open to this user",
    EPERM: "is not open to this user",
    EROFS: "is read-only",
  }[code ?? ""];
  return problem ? new HostFailure("bad-path", `${path} ${problem}.`, "Check the path.") : error;
}

export function atPath<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw pathFailure(error, path);
  }
}

function readFully(descriptor: number, offset: number, into: Uint8Array): boolean {
  for (let done = 0; done < into.length; ) {
    const count = fs.readSync(descriptor, into, done, into.length - done, offset + done);
    if (count === 0) return false;
    done += count;
  }
  return true;
}

export class InputFile implements Source {
  readonly size: number;
  private readonly descriptor: number;
  private readonly modified: number;

  constructor(path: string) {
    if (!atPath(path, () => fs.statSync(path)).isFile()) {
      throw new HostFailure(
        "bad-path",
        `${path} is not a regular file.`,
        "Name a file. Save a pipe's data to one first, since Riffle may read it twice.",
      );
    }
    this.descriptor = atPath(path, () => fs.openSync(path, "r"));
    ({ size: this.size, mtimeMs: this.modified } = fs.fstatSync(this.descriptor));
  }

  read(offset: number, into: Uint8Array): void {
    const isWhole = readFully(this.descriptor, offset, into);
    const { size, mtimeMs } = fs.fstatSync(this.descriptor);
    if (!isWhole || size !== this.size || mtimeMs !== this.modified) throw fileChanged();
  }
}

class OpenFile implements Storage {
  protected readonly descriptor: number;

  constructor(
    protected readonly path: string,
    mode: number,
  ) {
    this.descriptor = atPath(dirname(path), () => fs.openSync(path, "wx+", mode));
  }

  read(offset: number, into: Uint8Array): void {
    if (!readFully(this.descriptor, offset, into)) throw new Error("a temporary file is cut short");
  }

  write(offset: number, bytes: Uint8Array): void {
    atPath(this.path, () => {
      for (let done = 0; done < bytes.length; ) {
        done += fs.writeSync(this.descriptor, bytes, done, bytes.length - done, offset + done);
      }
    });
  }

  clear(): void {
    fs.ftruncateSync(this.descriptor);
  }

  stream(): fs.ReadStream {
    return fs.createReadStream("", { fd: this.descriptor, start: 0, highWaterMark: 1 << 20 });
  }
}

/** It loses its name at once, so nothing stays behind however the process ends. */
export class TemporaryFile extends OpenFile {
  constructor(folder: string) {
    super(join(folder, `riffle-${randomUUID()}`), 0o600);
    fs.unlinkSync(this.path);
  }
}

/** Written beside its destination, which it replaces in one step once it is whole. */
export class PendingFile extends OpenFile {
  private readonly destination: string;

  constructor(path: string) {
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    const destination = existing ? fs.realpathSync(path) : path;
    const name = `.${basename(destination).slice(0, 40)}.${randomUUID()}.part`;
    super(join(dirname(destination), name), existing?.mode ?? 0o666);
    this.destination = destination;
    process.once("exit", () => fs.rmSync(this.path, { force: true }));
  }

  commit(): void {
    atPath(this.destination, () => {
      fs.closeSync(this.descriptor);
      fs.renameSync(this.path, this.destination);
    });
  }
}
