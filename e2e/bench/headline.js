// The five headline workloads, beside every peer.
import { filesOf } from "./data.js";
import { digestOf, expectDigest } from "./digest.js";
import { geometricMean, medianRuns, printHeading, printRow } from "./figures.js";
import { FOLDER, OUTPUT, peerNames, runCommand } from "./runners.js";
import { queriesFor, WORKLOADS } from "./workloads.js";

/** Each runner's timing, once all of their results agree. */
async function race({ browser, native, runs }, { step, sql, polars, compare }, paths) {
  const { typed, text } = queriesFor(sql, peerNames(paths));
  const nativeQueries = queriesFor(sql, paths);

  // Read as text, DuckDB keeps every value as it is.
  await browser.runPeer(paths, text, OUTPUT);
  const digest = await digestOf(OUTPUT);
  for (const run of [browser.runPage, browser.runOneFile, runCommand]) {
    await run(paths, step, OUTPUT);
    await expectDigest(OUTPUT, digest, compare);
  }
  const polarsRuns = ["streaming", "in-memory"].map(
    (engine) => () => native.runPolars(paths, polars, OUTPUT, engine),
  );
  const duckDbRun = (query) => () => native.runDuckDb(paths, query, OUTPUT);
  for (const run of native ? [duckDbRun(nativeQueries.text), polarsRuns[0]] : []) {
    await run();
    await expectDigest(OUTPUT, digest);
  }

  return medianRuns(runs, {
    wasm: [typed, text].map((query) => () => browser.runPeer(paths, query)),
    duckdb: native && Object.values(nativeQueries).map(duckDbRun),
    polars: native && polarsRuns,
    page: () => browser.runPage(paths, step),
    oneFile: () => browser.runOneFile(paths, step),
    command: () => runCommand(paths, step, OUTPUT),
  });
}

export async function headline(options) {
  printHeading("Headline");
  const all = [];
  for (const workload of WORKLOADS) {
    all.push(await race(options, workload, workload.inputs(filesOf(FOLDER, options.rows))));
    printRow(workload.title, all.at(-1));
  }
  const meanOf = (runner) => ({ seconds: geometricMean(all.map((row) => row[runner].seconds)) });
  printRow(
    "Geometric mean",
    Object.fromEntries(Object.keys(all[0]).map((runner) => [runner, meanOf(runner)])),
  );
}
