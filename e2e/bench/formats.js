import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { filesOf } from "./data.js";
import { digestOf } from "./digest.js";
import { medianRuns, startTable, timeAndPeak, times } from "./figures.js";
import { FOLDER, runCommand } from "./runners.js";
import { writeWorkbook } from "./workbook.js";

const COPY = { op: "union" };
const OUTPUT = join(FOLDER, "output.csv");
const ENDINGS = ["csv", "csv.gz", "prn", "xlsx", "sqlite", "sql", "json", "jsonl", "parquet"];

// The fastest of npm's readers that were tried. ExcelJS, SheetJS, read-excel-file and xlstream
// took longer, in that order.
const PEER = `
  import { readFileSync } from "node:fs";
  import { streamXlsxRows } from "hucre/xlsx";
  let rows = 0;
  for await (const _ of streamXlsxRows(readFileSync(process.argv[1]))) rows++;
  console.log(rows);`;

function runPeer(path, rows) {
  const started = performance.now();
  const run = spawnSync(process.execPath, ["--input-type=module", "-e", PEER, path]);
  assert.equal(Number(run.stdout), rows + 1, String(run.stderr));
  return { seconds: (performance.now() - started) / 1000 };
}

async function timeFormat({ browser, runs }, csv, ending) {
  const path = join(FOLDER, `orders.${ending}`);
  const saving = { ...COPY, output: { file: `result.${ending}` } };
  const writing = [() => browser.runPage([csv], saving), () => runCommand([csv], COPY, path)];
  if (ending === "csv.gz") writeFileSync(path, gzipSync(readFileSync(csv)));
  const written =
    ending === "csv.gz" ? ["", ""] : (await medianRuns(runs, writing)).map(timeAndPeak);
  const reading = [() => browser.runPage([path], COPY), () => runCommand([path], COPY, OUTPUT)];
  const read = await medianRuns(runs, reading);
  assert.deepEqual(await digestOf(OUTPUT), await digestOf(csv));
  return [...read.map(timeAndPeak), ...written];
}

/** Reading is from the format to CSV, and writing from CSV to the format. */
export async function formats(options) {
  const printRow = startTable(
    "Format",
    "Rows",
    "Read: page",
    "`riffle run`",
    "Write: page",
    "`riffle run`",
  );
  for (const rows of [1000, 1_000_000]) {
    const csv = filesOf(FOLDER, rows).orders();
    for (const ending of ENDINGS) {
      printRow(
        `.${ending}`,
        rows.toLocaleString("en-US"),
        ...(await timeFormat(options, csv, ending)),
      );
    }
  }
}

export async function workbook({ browser, runs }) {
  const rows = 1_000_000;
  const path = writeWorkbook(filesOf(FOLDER, rows).orders(), join(FOLDER, "shared-strings.xlsx"));

  const timings = await medianRuns(runs, [
    () => browser.runPage([path], COPY),
    () => runCommand([path], COPY, OUTPUT),
    () => runPeer(path, rows),
  ]);
  assert.equal((await digestOf(OUTPUT)).rows, rows);

  const printRow = startTable("Reader", "Time", "Share of hucre's time");
  for (const [at, name] of ["The page", "`riffle run`", "hucre, streaming"].entries()) {
    printRow(
      name,
      `${timings[at].seconds.toFixed(2)} s`,
      times(timings[at].seconds / timings[2].seconds),
    );
  }
}
