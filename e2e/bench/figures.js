// Every suite prints its rows of one Markdown table.

import { spawnSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";

const COLUMNS = {
  wasm: "DuckDB-Wasm",
  duckdb: "Native DuckDB",
  polars: "Native Polars",
  page: "The page",
  oneFile: "`riffle.html`",
  command: "`riffle run`",
};

/** Lets the last runner's tab close and its output reach the disk, at no cost to the next. */
async function settle() {
  spawnSync("sync");
  await setTimeout(1000);
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const bySeconds = (a, b) => a.seconds - b.seconds;

/**
 * Each measure's run with the median time. They take turns, so that drift hits them alike. Of a
 * list of ways to do one job, the fastest counts. Measures that are undefined are left out.
 */
export async function medianRuns(runs, measures) {
  const ways = Object.entries(measures).flatMap(([name, some]) =>
    [some ?? []].flat().map((measure) => ({ name, measure, results: [] })),
  );
  for (let run = 0; run < runs; run++) {
    for (const { measure, results } of ways) {
      await settle();
      results.push(await measure());
    }
  }
  const fastest = {};
  for (const { name, results } of ways) {
    const timing = results.toSorted(bySeconds)[runs >> 1];
    if (!fastest[name] || timing.seconds < fastest[name].seconds) fastest[name] = timing;
  }
  return fastest;
}

export const geometricMean = (numbers) =>
  numbers.reduce((product, number) => product * number, 1) ** (1 / numbers.length);

export const duration = (seconds) =>
  seconds < 0.1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`;

const printCells = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function printHeader() {
  printCells("Job", ...Object.values(COLUMNS));
  printCells("---", ...Object.values(COLUMNS).map(() => "---"));
}

export const printHeading = (title) => printRow(`**${title}**`, {});

/** `timings` is by column. Each is given as a speed against DuckDB-Wasm's, if that ran. */
export function printRow(title, timings) {
  const cellOf = (column) => {
    if (!timings[column]) return "";
    const { seconds, peakBytes } = timings[column];
    const ratio = column !== "wasm" && timings.wasm ? timings.wasm.seconds / seconds : undefined;
    const peak = peakBytes ? `, ${Math.round(peakBytes / 2 ** 20)} MiB` : "";
    return `${ratio ? `**${ratio.toFixed(1)}×** ` : ""}${duration(seconds)}${peak}`;
  };
  printCells(title, ...Object.keys(COLUMNS).map(cellOf));
}
