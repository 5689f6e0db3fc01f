// How soon the page answers what its user does.
import { filesOf } from "./data.js";
import { median, printHeading, printRow } from "./figures.js";
import { FOLDER } from "./runners.js";
import { WORKLOADS } from "./workloads.js";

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

export async function responsiveness({ browser, rows, runs }) {
  printHeading("Responsiveness");
  const CELL = ".grid:not(.stale) [role=gridcell]:not(:empty)";
  const READY = ".split > :first-child:enabled";
  const big = WORKLOADS[0].inputs(filesOf(FOLDER, rows));
  const pick = (page, paths) => page.locator("input[type=file]").first().setInputFiles(paths);
  const print = async (from, until, measure) => {
    const samples = [];
    for (let run = 0; run < runs; run++) samples.push(await browser.withRiffle(measure));
    printRow(`${from}, until ${until}`, { page: { seconds: median(samples) / 1000 } });
  };

  const small = [0, 1].map((which) => filesOf(FOLDER, 20_000).half(which));
  const joined = [filesOf(FOLDER, 10_000).orders(), filesOf(FOLDER, 50_000).customers()];
  const afterChoosing = (paths, name) => async (page) => {
    await pick(page, paths);
    await page.getByRole("button", { name: "Download", disabled: false }).waitFor();
    return timeUntil(page, "change", `:has(${READY}) ${CELL}`, () =>
      page.getByRole("radio", { name }).check(),
    );
  };
  await print(
    "Changing the join type of 10,000-row files",
    "its rows show",
    afterChoosing(joined, /^Full/),
  );
  await print(
    "Changing the join type of the headline files",
    "its rows show",
    afterChoosing(big, /^Full/),
  );
  await print("Dropping two 10,000-row files", "the result can be downloaded", (page) =>
    timeUntil(page, "change", READY, () => pick(page, small)),
  );

  await print("Dropping the headline files", "their first rows show", (page) =>
    timeUntil(page, "change", CELL, () => pick(page, big)),
  );
  await print("Cancelling the headline join", "its temporary files are gone", async (page) => {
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
