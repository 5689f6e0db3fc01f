// Loads SQLite, with a file system of our own in which the only files are those that we hand it.
import sqlite3InitModule, { type Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import type { LibraryContext } from "./library.ts";
import type { PagedFile } from "./paged-file.ts";

/** The files of one connection. */
export interface Disk {
  database: PagedFile;
  newTemporaryFile(): PagedFile;
  /** Why a read or a write failed. SQLite passes on only that it did. */
  failure?: unknown;
}

export interface Sqlite {
  api: Sqlite3Static;
  /** By the name that a connection opens. */
  disks: Map<string, Disk>;
  /** SQLite does not say which connection a temporary file is for, so set this before each use. */
  current?: Disk;
}

export const FILE_SYSTEM = "riffle";

function installFileSystem(sqlite: Sqlite): void {
  const { capi, wasm, vfs } = sqlite.api;
  const open = new Map<number, { file: PagedFile; disk: Disk }>();
  const answerNo = (result: number) => {
    wasm.poke32(result, 0);
    return 0;
  };
  const withFile = (pointer: number, use: (file: PagedFile) => number | undefined) => {
    const { file, disk } = open.get(pointer) as { file: PagedFile; disk: Disk };
    try {
      return use(file) ?? 0;
    } catch (error) {
      disk.failure = error;
      return capi.SQLITE_IOERR;
    }
  };
  const heap = (pointer: number, size: number) => wasm.heap8u().subarray(pointer, pointer + size);

  const io = new capi.sqlite3_io_methods();
  // The library's types leave out the $ that its fields have.
  Object.assign(io, { $iVersion: 1 });
  // Each method must be a function of its own, or the library gives them one signature.
  const ioMethods = {
    xRead: (pointer: number, into: number, size: number, offset: bigint) =>
      withFile(pointer, (file) => {
        const count = Math.max(0, Math.min(size, file.size - Number(offset)));
        file.read(Number(offset), heap(into, size).fill(0, count).subarray(0, count));
        // SQLite would take the missing part of a page for zeros.
        if (count > 0 && count < size && size >= 512) throw new Error("its last page is not whole");
        return count < size ? capi.SQLITE_IOERR_SHORT_READ : 0;
      }),
    xWrite: (pointer: number, from: number, size: number, offset: bigint) =>
      withFile(pointer, (file) => void file.write(Number(offset), heap(from, size))),
    xTruncate: (pointer: number, size: bigint) =>
      withFile(pointer, (file) => {
        file.size = Math.min(file.size, Number(size));
        return 0;
      }),
    xFileSize: (pointer: number, size: number) =>
      withFile(pointer, (file) => void wasm.poke64(size, BigInt(file.size))),
    xClose: (pointer: number) => (open.delete(pointer) ? 0 : capi.SQLITE_IOERR),
    xSync: () => 0,
    xLock: () => 0,
    xUnlock: () => 0,
    xCheckReservedLock: (_: number, result: number) => answerNo(result),
    xFileControl: () => capi.SQLITE_NOTFOUND,
    xSectorSize: () => 4096,
    xDeviceCharacteristics: () => 0,
  };

  const system = new capi.sqlite3_vfs();
  const builtIn = new capi.sqlite3_vfs(capi.sqlite3_vfs_find(null as never)) as unknown as Record<
    string,
    number
  >;
  Object.assign(system, {
    $iVersion: 2,
    $szOsFile: 8,
    $mxPathname: 100,
    $xRandomness: builtIn.$xRandomness,
    $xSleep: builtIn.$xSleep,
    $xCurrentTime: builtIn.$xCurrentTime,
    $xCurrentTimeInt64: builtIn.$xCurrentTimeInt64,
  });
  const systemMethods = {
    xOpen(_: number, name: number, pointer: number, flags: number, flagsOut: number) {
      const isDatabase = (flags & capi.SQLITE_OPEN_MAIN_DB) !== 0;
      const disk = isDatabase ? sqlite.disks.get(wasm.cstrToJs(name) ?? "") : sqlite.current;
      wasm.poke32(pointer, disk ? io.pointer : 0);
      if (!disk) return capi.SQLITE_CANTOPEN;
      open.set(pointer, { file: isDatabase ? disk.database : disk.newTemporaryFile(), disk });
      if (flagsOut) wasm.poke32(flagsOut, flags);
      return 0;
    },
    xFullPathname(_: number, name: number, size: number, into: number) {
      wasm.cstrncpy(into, name, size);
      return 0;
    },
    xAccess: (_: number, _name: number, _flags: number, result: number) => answerNo(result),
    xDelete: () => 0,
    xGetLastError: () => 0,
  };
  vfs.installVfs({
    io: { struct: io, methods: ioMethods as never },
    vfs: { struct: system, methods: systemMethods as never, name: FILE_SYSTEM },
  });
}

async function load(context: LibraryContext): Promise<Sqlite> {
  // Its own file systems would start workers and keep users' data in the browser.
  const vfs = { kvvfs: true, opfs: true, "opfs-vfs": true, "opfs-sahpool": true, "opfs-wl": true };
  Object.assign(globalThis, { sqlite3ApiConfig: { disable: { vfs }, warn() {} } });
  const compiled = await WebAssembly.compile(await context.sqliteWasm());
  const start = sqlite3InitModule as (options: object) => Promise<Sqlite3Static>;
  const api = await start({
    instantiateWasm: (imports: WebAssembly.Imports, done: (...made: object[]) => void) =>
      WebAssembly.instantiate(compiled, imports).then((instance) => done(instance, compiled)),
  });
  const sqlite = { api, disks: new Map() };
  installFileSystem(sqlite);
  return sqlite;
}

let loaded: Promise<Sqlite> | undefined;

export function loadSqlite(context: LibraryContext): Promise<Sqlite> {
  loaded ??= load(context).catch((error) => {
    loaded = undefined;
    throw error;
  });
  return loaded;
}
