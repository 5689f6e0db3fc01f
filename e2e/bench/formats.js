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

/** Each is a program that reads the workbook at `path` and prints how many rows it has. */
const WORKBOOK_READERS = {
  "read-excel-file": `
    import { readSheet } from "read-excel-file/node";
    console.log((await readSheet(path)).length);`,
  SheetJS: `
    import { readFileSync } from "node:fs";
    import { read } from "@e965/xlsx";
    const { Sheets } = read(readFileSync(path), { dense: true, cellText: false, cellHTML: false });
    console.log(Object.values(Sheets)[0]["!data"].length);`,
};

function runReader(program, path, rows) {
  const script = `const path = ${JSON.stringify(path)}; ${program}`;
  const started = performance.now();
  const run = spawnSync(process.execPath, [
    "--max-old-space-size=12000",
    "--input-type=module",
    "-e",
    script,
  ]);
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
  const peers = Object.entries(WORKBOOK_READERS);
  const timings = await medianRuns(runs, [
    () => browser.runPage([path], COPY),
    () => runCommand([path], COPY, OUTPUT),
    ...peers.map(
      ([, program]) =>
        () =>
          runReader(program, path, rows),
    ),
  ]);
  assert.equal((await digestOf(OUTPUT)).rows, rows);
  const fastestPeer = Math.min(...timings.slice(2).map(({ seconds }) => seconds));
  const printRow = startTable("Reader", "Time", "Of the fastest peer's");
  for (const [at, name] of ["The page", "`riffle run`", ...peers.map(([peer]) => peer)].entries()) {
    printRow(name, `${timings[at].seconds.toFixed(2)} s`, times(timings[at].seconds / fastestPeer));
  }
}
