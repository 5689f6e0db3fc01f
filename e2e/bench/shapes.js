// Tables and keys that are unlike the headline's, each beside DuckDB-Wasm.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { mix, writeLines } from "./data.js";
import { digestOf, expectDigest } from "./digest.js";
import { medianRuns, printHeading, printRow } from "./figures.js";
import { FOLDER, OUTPUT, peerNames, runCommand } from "./runners.js";
import { leftJoinOn, queriesFor } from "./workloads.js";

const hex = (number, salt) => mix(number, salt).toString(16).padStart(8, "0");
const uuid = (n) =>
  [1, 2, 3, 4]
    .map((salt) => hex(n, salt))
    .join("")
    .replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
const wordIn = (firstLetter, letters) => (n) =>
  String.fromCharCode(
    ...[1, 2, 3, 4, 5, 6, 7].map((salt) => firstLetter + (mix(n, salt) % letters)),
  );
const moment = (n) => new Date(1.6e12 + n * 61_000).toISOString().slice(0, 19).replace("T", " ");
const details = (row) => `${row},${hex(row, 5)},${mix(row, 6) % 1000}.5`;
const HEADER = "k,id,code,amount";
const WIDE_COLUMNS = Array.from({ length: 199 }, (_, column) => column);

/** A left join. `keyOf` spells the nth key, and `pick` chooses a left row's among `count`. */
function joinShape(title, rows, keyOf, options = {}) {
  const { columns = ["k"], ignore, count = Math.ceil(rows / 5), leftKeyOf = keyOf } = options;
  const { pick = (row) => mix(row, 9) % Math.ceil(count * 1.1) } = options;
  const { header = "id,code,amount", valuesOf = details } = options;
  const compared = (column) => (ignore ? `lower(${column})` : column);
  return {
    title,
    tables: [
      [`${columns},${header}`, rows, (row) => `${leftKeyOf(pick(row))},${valuesOf(row)}`],
      [`${columns},label`, count, (row) => `${keyOf((row * 1_000_003) % count)},L${row}`],
    ],
    step: { op: "join", type: "left", keys: columns.map((column) => ({ column, ignore })) },
    sql: (read) =>
      `SELECT a.*, b.label FROM ${read(0)} a LEFT JOIN ${read(1)} b
       ON ${columns.map((column) => `${compared(`a.${column}`)} = ${compared(`b.${column}`)}`).join(" AND ")}
       ORDER BY ${columns.map((column) => compared(`a.${column}`))}`,
  };
}

const sortShape = (title, rows, keyOf) => ({
  title,
  tables: [[HEADER, rows, (row) => `${keyOf(row)},${details(row)}`]],
  step: { op: "sort", keys: [{ column: "k" }] },
  sql: (read) => `FROM ${read(0)} ORDER BY k`,
});

const mergeShape = (title, rows, files) => ({
  title,
  tables: Array.from({ length: files }, (_, file) => [
    HEADER,
    Math.ceil(rows / files),
    (row) => `${row * 50 + (mix(row, file) % 50)},${details(row * files + file)}`,
  ]),
  step: { op: "merge", keys: [{ column: "k" }] },
  sql: (read) => `FROM ${read(...Array(files).keys())} ORDER BY k`,
});

/** Two files are stacked, joined to a third, and sorted by another column. */
function chainShape(title, rows) {
  const { tables } = joinShape(title, rows / 2, String);
  const [[header, count, lineAt], labels] = tables;
  return {
    title,
    tables: [tables[0], [header, count, (row) => lineAt(count + row)], labels],
    step: {
      before: [
        { name: "both", op: "union", inputs: ["0", "1"] },
        { name: "joined", inputs: ["both", "2"], ...leftJoinOn("k") },
      ],
      ...{ op: "sort", inputs: ["joined"], keys: [{ column: "amount" }] },
    },
    sql: (read) =>
      `SELECT a.*, b.label FROM ${read(0, 1)} a LEFT JOIN ${read(2)} b ON a.k = b.k ORDER BY amount`,
  };
}

export const shapesOf = (rows) => [
  joinShape("200 columns", rows / 20, String, {
    header: WIDE_COLUMNS.map((column) => `c${column}`),
    valuesOf: (row) => WIDE_COLUMNS.map((column) => mix(row, column) % 10_000),
  }),
  joinShape("Two narrow columns", rows * 2, String, { header: "n", valuesOf: (row) => row % 10 }),
  joinShape("Long quoted text with line breaks", rows / 10, String, {
    header: "note",
    valuesOf: (row) =>
      `"${`Order ${row}, which was ""late"", came on a wet day.\n`.repeat(12)}End"`,
  }),
  joinShape("UUIDs", rows, uuid),
  joinShape(
    "A long common prefix",
    rows,
    (n) => `https://shop.example/catalogue/items/by-code/${hex(n, 1)}`,
  ),
  joinShape("Cyrillic keys", rows, wordIn(0x430, 32)),
  joinShape("Chinese keys", rows, wordIn(0x4e00, 3000)),
  joinShape(
    "Three-column keys",
    rows,
    (n) => `region${n % 7},${n % 1000},item${Math.floor(n / 1000)}`,
    { columns: ["k", "m", "n"] },
  ),
  joinShape("Dates with times", rows, moment),
  joinShape("Ignoring case", rows, (n) => `user${hex(n, 1)}`, {
    ignore: ["case"],
    leftKeyOf: (n) => `USER${hex(n, 1)}`,
  }),
  joinShape("Heavy skew", rows, String, {
    pick: (row) => (row % 10 ? 7 : mix(row, 9) % (rows / 5)),
  }),
  joinShape("A tiny lookup table", rows, String, { count: 50 }),
  sortShape("Reversed input", rows, (row) => rows - row),
  sortShape("Nearly sorted input", rows, (row) => (row % 1000 === 999 ? mix(row, 1) % rows : row)),
  mergeShape("A merge of 100 files", rows, 100),
  chainShape("A chain of three steps", rows),
  { ...joinShape("UUIDs, spilling from a 32 MB budget", rows, uuid), memory: 32 },
  joinShape("1,000 rows", 1000, String),
];

export function writeTables({ title, tables }, rows) {
  const folder = join(FOLDER, String(rows));
  mkdirSync(folder, { recursive: true });
  return tables.map((table, at) => writeLines(join(folder, `${title} ${at}.csv`), ...table));
}

export async function shapes({ browser, rows: headlineRows, runs }) {
  const rows = Math.round(headlineRows / 3);
  printHeading("Other shapes");
  for (const { title, tables, step, sql, memory } of shapesOf(rows)) {
    const paths = writeTables({ title, tables }, rows);
    const { typed, text } = queriesFor(sql, peerNames(paths));
    const url = browser.pageUrl + (memory ? `?memory=${memory}` : "");
    const options = memory ? ["--memory", `${memory}MB`] : [];
    await browser.runPeer(paths, text, OUTPUT);
    const expected = await digestOf(OUTPUT);
    await browser.runPage(paths, step, OUTPUT, url);
    await expectDigest(OUTPUT, expected);

    const timings = await medianRuns(runs, {
      wasm: () => browser.runPeer(paths, typed),
      page: () => browser.runPage(paths, step, undefined, url),
      command: () => runCommand(paths, step, OUTPUT, options),
    });
    await expectDigest(OUTPUT, expected);
    printRow(title, timings);
  }
}
