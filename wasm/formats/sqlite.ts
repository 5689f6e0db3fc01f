import type { Database } from "@sqlite.org/sqlite-wasm";
import { HostFailure } from "../engine/host.ts";
import { batchesOf, type CellReader, CellWriter, Tag } from "./cells.ts";
import { type LibraryContext, PIECE_BYTES } from "./library.ts";
import { PagedFile } from "./paged-file.ts";
import { addCollations } from "./sqlite-collations.ts";
import { type Disk, FILE_SYSTEM, loadSqlite, type Sqlite } from "./sqlite-files.ts";

/** SQLite's own C functions. The library's wrappers around them are several times slower. */
interface Raw {
  sqlite3_step(statement: number): number;
  sqlite3_reset(statement: number): number;
  sqlite3_column_type(statement: number, column: number): number;
  sqlite3_column_int64(statement: number, column: number): bigint;
  sqlite3_column_double(statement: number, column: number): number;
  sqlite3_column_text(statement: number, column: number): number;
  sqlite3_column_blob(statement: number, column: number): number;
  sqlite3_column_bytes(statement: number, column: number): number;
  sqlite3_bind_null(statement: number, place: number): number;
  sqlite3_bind_int64(statement: number, place: number, value: bigint): number;
  sqlite3_bind_double(statement: number, place: number, value: number): number;
  sqlite3_bind_text(statement: number, place: number, at: number, size: number, free: 0): number;
  sqlite3_bind_blob(statement: number, place: number, at: number, size: number, free: 0): number;
}

let lastDisk = 0;

/** Runs `work` on a connection to the input or, for writing, to a new database. */
async function* connected(
  context: LibraryContext,
  mode: "read" | "write",
  work: (db: Database, sqlite: Sqlite, file: PagedFile) => Generator<Uint8Array>,
) {
  const sqlite = await loadSqlite(context);
  const storage = await context.newStorage();
  const newTemporaryFile = PagedFile.makerOn(storage);
  const database = mode === "read" ? PagedFile.reading(context.input) : newTemporaryFile();
  const disk: Disk = { database, newTemporaryFile };
  const name = String(++lastDisk);
  sqlite.disks.set(name, disk);
  let db: Database | undefined;
  try {
    sqlite.current = disk;
    const uri = mode === "read" ? `file:${name}?immutable=1` : name;
    db = new sqlite.api.oo1.DB(uri, mode === "read" ? "r" : "c", FILE_SYSTEM);
    addCollations(db, sqlite.api);
    const cacheKiB = Math.min(16 << 10, Math.floor(context.memoryBytes / 1024 / 8));
    db.exec(`PRAGMA cache_size = -${cacheKiB}; PRAGMA temp_store = FILE`);
    // So that a query from SQL Server finds dbo.Orders.
    if (mode === "read") db.exec(`ATTACH '${uri}' AS dbo`);
    for (const piece of work(db, sqlite, database)) {
      yield piece;
      sqlite.current = disk;
    }
  } catch (error) {
    throw disk.failure ?? explained(error, mode, sqlite);
  } finally {
    db?.close();
    sqlite.disks.delete(name);
    storage.clear();
  }
}

function explained(error: unknown, mode: "read" | "write", { api }: Sqlite): unknown {
  if (!(error instanceof api.SQLite3Error)) return error;
  const reason = error.message.replace(/^.*?result code \d+: /, "");
  const code = error.resultCode & 0xff;
  if (code === api.capi.SQLITE_CORRUPT || code === api.capi.SQLITE_NOTADB) return new Error(reason);
  return mode === "read"
    ? badQuery(`SQLite says: ${reason}.`)
    : new HostFailure("unwritable-table", `SQLite says: ${reason}.`, "Choose another table name.");
}

const badQuery = (cause: string) =>
  new HostFailure("bad-query", cause, `A "query" is one SELECT, in SQLite's dialect.`);

function prepareQuery(db: Database, query: string, { api: { capi, wasm } }: Sqlite): number {
  const scope = wasm.scopedAllocPush();
  try {
    const statements: number[] = [];
    const [made, rest] = [wasm.scopedAlloc(8), wasm.scopedAlloc(8)];
    for (let at = wasm.scopedAllocCString(query, false); wasm.peek8(at); at = wasm.peekPtr(rest)) {
      db.checkRc(capi.sqlite3_prepare_v2(db, at, -1, made, rest));
      if (wasm.peekPtr(made)) statements.push(wasm.peekPtr(made));
    }
    const [statement] = statements;
    const isSelect =
      statement &&
      capi.sqlite3_stmt_readonly(statement) &&
      capi.sqlite3_column_count(statement) > 0;
    if (isSelect && statements.length === 1) return statement;
    for (const other of statements) capi.sqlite3_finalize(other);
    throw badQuery("The query must be a single statement that only reads.");
  } finally {
    wasm.scopedAllocPop(scope);
  }
}

export function querySqlite({ query }: { query: string }, context: LibraryContext) {
  return connected(context, "read", function* (db, sqlite) {
    const { capi, wasm } = sqlite.api;
    const raw = wasm.exports as Raw;
    const statement = prepareQuery(db, query, sqlite);
    try {
      const cells = new CellWriter();
      const width = capi.sqlite3_column_count(statement);
      cells.header(
        Array.from({ length: width }, (_, column) => ({
          name: capi.sqlite3_column_name(statement, column),
          type: capi.sqlite3_column_decltype(statement, column) ?? "",
        })),
      );
      let heap = wasm.heap8u();
      const copy = (tag: number, at: number, column: number) => {
        const size = raw.sqlite3_column_bytes(statement, column);
        // The view is emptied whenever SQLite's memory grows.
        if (heap.length === 0) heap = wasm.heap8u();
        cells.bytes(tag, heap, at >>> 0, size);
      };
      let status = raw.sqlite3_step(statement);
      for (; status === capi.SQLITE_ROW; status = raw.sqlite3_step(statement)) {
        for (let column = 0; column < width; column++) {
          const type = raw.sqlite3_column_type(statement, column);
          if (type === capi.SQLITE_TEXT) {
            copy(Tag.Text, raw.sqlite3_column_text(statement, column), column);
          } else if (type === capi.SQLITE_INTEGER) {
            cells.integer(Tag.Integer, raw.sqlite3_column_int64(statement, column));
          } else if (type === capi.SQLITE_FLOAT) {
            cells.double(Tag.Double, raw.sqlite3_column_double(statement, column));
          } else if (type === capi.SQLITE_BLOB) {
            copy(Tag.Bytes, raw.sqlite3_column_blob(statement, column), column);
          } else {
            cells.mark(Tag.Null);
          }
        }
        cells.mark(Tag.End);
        if (cells.isFull) yield cells.take();
      }
      if (status !== capi.SQLITE_DONE) db.checkRc(status);
      yield cells.take();
    } finally {
      capi.sqlite3_finalize(statement);
    }
  });
}

interface NewTable {
  /** Both are SQL, with their quotes. */
  name: string;
  columns: string;
  width: number;
  /** Where its rows end in the input. */
  end: number;
}

function insertBatch(
  db: Database,
  statement: number,
  width: number,
  cells: CellReader,
  { api }: Sqlite,
) {
  const raw = api.wasm.exports as Raw;
  const batch = api.wasm.allocFromTypedArray(cells.batch);
  try {
    while (!cells.atEnd) {
      for (let place = 1; place <= width; place++) {
        const tag = cells.next();
        const [at, size] = [batch + cells.start, cells.end - cells.start];
        if (tag === Tag.Text) raw.sqlite3_bind_text(statement, place, at, size, 0);
        else if (tag === Tag.Integer) raw.sqlite3_bind_int64(statement, place, cells.integer());
        else if (tag === Tag.Double) raw.sqlite3_bind_double(statement, place, cells.double());
        else if (tag === Tag.Bytes) raw.sqlite3_bind_blob(statement, place, at, size, 0);
        else raw.sqlite3_bind_null(statement, place);
      }
      raw.sqlite3_step(statement);
      const status = raw.sqlite3_reset(statement);
      if (status !== 0) db.checkRc(status);
    }
  } finally {
    api.wasm.dealloc(batch);
  }
}

export function writeSqlite({ tables }: { tables: NewTable[] }, context: LibraryContext) {
  return connected(context, "write", function* (db, sqlite, file) {
    db.exec("PRAGMA journal_mode = OFF; PRAGMA page_size = 4096; BEGIN");
    let start = 0;
    for (const { name, columns, width, end } of tables) {
      db.exec(`CREATE TABLE ${name} (${columns})`);
      const insert = db.prepare(`INSERT INTO ${name} VALUES (${Array(width).fill("?")})`);
      for (const cells of batchesOf(context.input, start, end)) {
        insertBatch(db, insert.pointer as number, width, cells, sqlite);
        yield new Uint8Array();
      }
      start = end;
    }
    db.exec("COMMIT");
    const piece = new Uint8Array(PIECE_BYTES);
    for (let offset = 0; offset < file.size; offset += piece.length) {
      const bytes = piece.subarray(0, file.size - offset);
      file.read(offset, bytes);
      yield bytes;
    }
  });
}
