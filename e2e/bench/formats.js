import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { filesOf } from "./data.js";
import { digestOf, expectDigest } from "./digest.js";
import { duration, medianRuns, printHeading, printRow } from "./figures.js";
import { FOLDER, OUTPUT, runCommand } from "./runners.js";
import { writeWorkbook } from "./workbook.js";

const COPY = { op: "union" };

const ENDINGS = ["csv.gz", "prn", "xlsx", "sqlite", "sql", "json", "jsonl", "parquet"];
/** DuckDB needs a download for the others, and DuckDB-Wasm for nearly all. */
const DUCKDB_ENDINGS = ["csv.gz", "json", "jsonl", "parquet"];

// The fastest of npm's readers that were tried. ExcelJS, SheetJS, read-excel-file and xlstream
// took longer, in that order.
const HUCRE = `
  import { readFileSync } from "node:fs";
  import { streamXlsxRows } from "hucre/xlsx";
  let rows = 0;
  for await (const _ of streamXlsxRows(readFileSync(process.argv[1]))) rows++;
  console.log(rows);`;

function runHucre(path, rows) {
  const started = performance.now();
  const run = spawnSync(process.execPath, ["--input-type=module", "-e", HUCRE, path]);
  assert.equal(Number(run.stdout), rows + 1, String(run.stderr));
  return { seconds: (performance.now() - started) / 1000 };
}

async function timeFormat({ browser, native, runs }, csv, ending) {
  const path = join(FOLDER, `orders.${ending}`);
  const duckDb = (from, to) =>
    DUCKDB_ENDINGS.includes(ending)
      ? native && (() => native.runDuckDb([from], `FROM '${from}'`, to))
      : undefined;
  if (ending === "csv.gz") {
    writeFileSync(path, gzipSync(readFileSync(csv)));
  } else {
    const written = await medianRuns(runs, {
      duckdb: duckDb(csv, path),
      page: () => browser.runPage([csv], { ...COPY, output: { file: `result.${ending}` } }),
      command: () => runCommand([csv], COPY, path),
    });
    printRow(`CSV to .${ending}`, written);
  }
  const read = await medianRuns(runs, {
    duckdb: duckDb(path, OUTPUT),
    page: () => browser.runPage([path], COPY),
    command: () => runCommand([path], COPY, OUTPUT),
  });
  await expectDigest(OUTPUT, await digestOf(csv));
  printRow(`.${ending} to CSV`, read);
}

async function timeWorkbook({ browser, runs }, csv, rows) {
  const path = writeWorkbook(csv, join(FOLDER, "shared-strings.xlsx"));
  const { hucre, ...ours } = await medianRuns(runs, {
    hucre: () => runHucre(path, rows),
    page: () => browser.runPage([path], COPY),
    command: () => runCommand([path], COPY, OUTPUT),
  });
  assert.equal((await digestOf(OUTPUT)).rows, rows);
  printRow(`.xlsx as Excel saves it to CSV (hucre reads it in ${duration(hucre.seconds)})`, ours);
}

export async function formats(options) {
  const rows = Math.round(options.rows / 3);
  printHeading(`Formats, ${rows.toLocaleString("en")} orders`);
  const csv = filesOf(FOLDER, rows).orders();
  for (const ending of ENDINGS) await timeFormat(options, csv, ending);
  await timeWorkbook(options, csv, rows);
}
