import assert from "node:assert/strict";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { FORMS, filesOf, tablesOf } from "./data.js";
import { Digest, digestOf } from "./digest.js";
import { geometricMean, median, medianRuns, startTable, timeAndPeak, times } from "./figures.js";
import { formats, workbook } from "./formats.js";
import { FOLDER, runCommand } from "./runners.js";
import { shapes } from "./shapes.js";
import { WORKLOADS } from "./workloads.js";

const OUTPUT = join(FOLDER, "output.csv");
const [JOIN_ON_ID] = WORKLOADS;

const bytesOf = (paths) => paths.reduce((sum, path) => sum + statSync(path).size, 0);

/** The join on the id, worked out from the formulas that made the files. */
function expectedJoin(orderCount) {
  const { customerCount, customerOf, orderLine, customerLine } = tablesOf(orderCount);
  const digest = new Digest();
  for (let order = 1; order <= orderCount; order++) {
    const customer = customerOf(order);
    const right = customer <= customerCount ? customerLine(customer).replace(/^\d+/, "") : ",,,";
    digest.add(orderLine(order) + right);
  }
  return digest;
}

async function timeJoin(browser, paths, output) {
  const timing = await browser.runPage(paths, JOIN_ON_ID.step, output);
  return { ...timing, secondsPerByte: timing.seconds / bytesOf(paths) };
}

async function expectDigest(digest, compare) {
  assert.deepEqual(await digestOf(OUTPUT, compare), digest);
  rmSync(OUTPUT);
}

async function checkJoin(browser, paths, expected) {
  const timing = await timeJoin(browser, paths, OUTPUT);
  await expectDigest(expected, JOIN_ON_ID.compare);
  return timing;
}

/** Returns the timings of DuckDB-Wasm and of each of Riffle's forms, once their results agree. */
async function race(browser, { step, sql, compare }, paths, runs) {
  const typed = sql(
    (name) => `read_csv('${name}.csv')`,
    (column) => column,
  );
  const text = sql(
    (name) => `read_csv('${name}.csv', all_varchar = true)`,
    (column, type = "INTEGER") => `${column}::${type}`,
  );
  // Read as text, DuckDB keeps every value as it is.
  await browser.runPeer(paths, text, OUTPUT);
  const digest = await digestOf(OUTPUT);
  for (const runInBrowser of [browser.runPage, browser.runOneFile]) {
    await runInBrowser(paths, step, OUTPUT);
    await expectDigest(digest, compare);
  }

  const [typedPeer, textPeer, ...ours] = await medianRuns(runs, [
    () => browser.runPeer(paths, typed),
    () => browser.runPeer(paths, text),
    () => browser.runPage(paths, step),
    () => browser.runOneFile(paths, step),
    () => runCommand(paths, step, OUTPUT),
  ]);
  await expectDigest(digest, compare);
  return { peer: typedPeer.seconds < textPeer.seconds ? typedPeer : textPeer, ours };
}

async function headline({ browser, rows, runs }) {
  const runners = ["The page", "`riffle.html`", "`riffle run`"];
  const printRow = startTable("Workload", "DuckDB-Wasm", ...runners);
  const ratios = runners.map(() => []);
  for (const workload of WORKLOADS) {
    const { peer, ours } = await race(
      browser,
      workload,
      workload.inputs(filesOf(FOLDER, rows)),
      runs,
    );
    const cells = ours.map((timing, at) => {
      ratios[at].push(peer.seconds / timing.seconds);
      return `**${times(ratios[at].at(-1))}** ${timeAndPeak(timing)}`;
    });
    printRow(workload.title, timeAndPeak(peer), ...cells);
  }
  printRow("Geometric mean", "", ...ratios.map((some) => `**${times(geometricMean(some))}**`));
}

async function forms({ browser, rows, runs }) {
  const files = filesOf(FOLDER, rows);
  const names = [undefined, ...Object.keys(FORMS)];
  const jobs = names.map((form) => [files.orders(form), files.customers(form)]);
  const expected = expectedJoin(rows);
  for (const paths of jobs) await checkJoin(browser, paths, expected);
  const timings = await medianRuns(
    runs,
    jobs.map((paths) => () => timeJoin(browser, paths)),
  );

  const printRow = startTable("Form of the files", "The page", "Time per byte");
  for (const [index, timing] of timings.entries()) {
    printRow(
      names[index] ?? "plain",
      timeAndPeak(timing),
      times(timing.secondsPerByte / timings[0].secondsPerByte),
    );
  }
}

async function large({ browser, rows, runs }) {
  const printRow = startTable("Inputs", "Result rows", "The page", "Time per byte");
  let usual;
  for (const scale of [1, 10, 20]) {
    const paths = JOIN_ON_ID.inputs(filesOf(FOLDER, rows * scale));
    const checked = await checkJoin(browser, paths, expectedJoin(rows * scale));
    const [timing] =
      scale > 10 ? [checked] : await medianRuns(runs, [() => timeJoin(browser, paths)]);
    usual ??= timing;
    const sizes = paths.map((path) => `${(bytesOf([path]) / 1e9).toFixed(2)} GB`).join(" + ");
    printRow(
      sizes,
      (rows * scale).toLocaleString("en"),
      timeAndPeak(timing),
      times(timing.secondsPerByte / usual.secondsPerByte),
    );
  }
}

/** Milliseconds from the next event of a kind to the frame in which `selector` next matches. */
async function timeUntil(page, event, selector, act) {
  await page.evaluate(
    ([event, selector]) => {
      const frame = () => new Promise(requestAnimationFrame);
      window.waited = new Promise((started) =>
        addEventListener(event, () => started(performance.now()), { capture: true, once: true }),
      ).then(async (started) => {
        do await frame();
        while (!document.querySelector(selector));
        return performance.now() - started;
      });
    },
    [event, selector],
  );
  await act();
  return page.evaluate(() => window.waited);
}

async function responsiveness({ browser, rows, runs }) {
  const printRow = startTable("From", "Until", "Time");
  const CELL = ".grid:not(.stale) [role=gridcell]:not(:empty)";
  const pick = (page, paths) => page.locator("input[type=file]").first().setInputFiles(paths);
  const print = async (from, until, measure) => {
    const samples = [];
    for (let run = 0; run < runs; run++) samples.push(await browser.withRiffle(measure));
    printRow(from, until, `${Math.round(median(samples))} ms`);
  };

  const small = [0, 1].map((which) => filesOf(FOLDER, 20_000).half(which));
  const joined = [filesOf(FOLDER, 10_000).orders(), filesOf(FOLDER, 50_000).customers()];
  const afterChoosing = (paths, name) => async (page) => {
    await pick(page, paths);
    await page.getByRole("button", { name: "Download", disabled: false }).waitFor();
    return timeUntil(page, "change", CELL, () => page.getByRole("radio", { name }).check());
  };
  await print(
    "Changing the join type, 10,000-row files",
    "its rows show",
    afterChoosing(joined, /^Full/),
  );
  await print("Dropping two 10,000-row files", "the result can be downloaded", (page) =>
    timeUntil(page, "change", ".split > :first-child:enabled", () => pick(page, small)),
  );

  const big = JOIN_ON_ID.inputs(filesOf(FOLDER, rows));
  await print("Dropping the headline files", "their first rows show", (page) =>
    timeUntil(page, "change", CELL, () => pick(page, big)),
  );
  await print("Cancel, during the headline join", "its temporary files are gone", async (page) => {
    await pick(page, big);
    // A locator polls too slowly to be sure of catching so short a run.
    await page.waitForFunction(() => document.querySelector("progress")?.value > 0.1);
    return page.evaluate(async () => {
      const started = performance.now();
      [...document.querySelectorAll("button")]
        .find((button) => button.textContent === "Cancel")
        .click();
      const root = await navigator.storage.getDirectory();
      while (!(await root.keys().next()).done)
        await new Promise((resolve) => setTimeout(resolve, 2));
      return performance.now() - started;
    });
  });
}

export const SUITES = { headline, shapes, forms, formats, workbook, responsiveness, large };
