import { AsyncDuckDB, DuckDBDataProtocol, VoidLogger } from "@duckdb/duckdb-wasm";
import workerUrl from "@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url";
import wasmUrl from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";

const absolute = (url) => new URL(url, location.href).href;

// The worker keeps its memory to itself, so it is caught on its way in.
const workerSource = `
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const made = await instantiate(source, imports);
    const memory = made.instance.exports.memory ?? imports.env.memory;
    globalThis.engineMemoryBytes = () => memory.buffer.byteLength;
    return made;
  };
  importScripts(${JSON.stringify(absolute(workerUrl))});`;

let database, connection, output, buffers;

/** The clock starts with the engine running and the inputs already read into memory. */
window.prepare = async () => {
  database = new AsyncDuckDB(
    new VoidLogger(),
    new Worker(URL.createObjectURL(new Blob([workerSource]))),
  );
  await database.instantiate(absolute(wasmUrl));
  connection = await database.connect();
  await connection.query("SET autoinstall_known_extensions = false");
  const folder = await navigator.storage.getDirectory();
  await folder.removeEntry("out.csv").catch(() => {});
  output = await folder.getFileHandle("out.csv", { create: true });
  await database.registerFileHandle("out.csv", output, DuckDBDataProtocol.BROWSER_FSACCESS, true);
  const files = [...document.querySelector("input").files];
  buffers = await Promise.all(files.map((file) => file.arrayBuffer()));
};

/** The inputs are named 0.csv, 1.csv and so on. */
window.timeQuery = async (sql, savesResult) => {
  const started = performance.now();
  for (const [index, buffer] of buffers.entries()) {
    await database.registerFileBuffer(`${index}.csv`, new Uint8Array(buffer));
  }
  await connection.query(`COPY (${sql}) TO 'out.csv' (HEADER, USE_TMP_FILE false)`);
  const seconds = (performance.now() - started) / 1000;

  await database.dropFile("out.csv");
  if (savesResult) {
    const href = URL.createObjectURL(await output.getFile());
    Object.assign(document.createElement("a"), { href, download: "duckdb.csv" }).click();
  }
  return seconds;
};
