import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { largeJoin } from "../support/large-join.js";
import { serveStatically } from "../support/product.js";
import { expect, LEFT_JOIN, ORDERS, PEOPLE, Riffle, savedAs, TWO_FILES, test } from "./fixtures.js";

const staticHost = () => serveStatically(test.info().outputPath("site"));

async function visit(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return new Riffle(page);
}

/** Takes a workbook, SQLite, Parquet and a lesson: all that loads only when it is used. */
async function useEverything(riffle) {
  const people = test.info().outputPath("people.csv");
  writeFileSync(people, PEOPLE);
  for (const ending of ["xlsx", "sqlite", "parquet"]) {
    await riffle.pick([savedAs(`orders.${ending}`, ORDERS), people]);
    expect(await riffle.download()).toBe(LEFT_JOIN);
    await riffle.click("New");
  }
  await riffle.click("Tutorials");
  await riffle.page.getByRole("link", { name: "Sorted at the source" }).click();
  expect(await riffle.download()).toContain("3,Karthik\n3,Karthik\n");
}

test("after one visit to any static host, the app works with the server gone", async ({
  page,
  context,
}) => {
  const host = await staticHost();
  const riffle = await visit(page, host.url);
  const session = await context.newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  host.stop();
  await page.goto(`${host.url}?memory=64`);
  const link = page.getByRole("link", { name: "Riffle as one file" });
  expect(
    (await riffle.saved(() => link.click())).text === readFileSync("dist/page/riffle.html", "utf8"),
  ).toBe(true);
  await useEverything(riffle);
});

test("any static host has threads from the second visit, and they change no byte", async ({
  page,
}) => {
  const host = await staticHost();
  const riffle = await visit(page, host.url);
  async function joinLargeFiles() {
    await riffle.drop(largeJoin());
    return { text: await riffle.download(), hasThreads: page.workers().length > 1 };
  }
  const first = await joinLargeFiles();
  await page.reload();
  const second = await joinLargeFiles();
  expect([first.hasThreads, second.hasThreads]).toEqual([false, availableParallelism() > 1]);
  expect(first.text.length).toBeGreaterThan(10e6);
  expect(second.text === first.text).toBe(true);
  host.stop();
});

test("where a thread cannot start, the page goes on without threads", async ({ page }) => {
  const host = await staticHost();
  const [script] = readdirSync(`${host.folder}/assets`).filter((name) =>
    /^threaded.*js$/.test(name),
  );
  appendFileSync(`${host.folder}/assets/${script}`, ';if (self.name === "em-pthread") throw 1;');
  const riffle = await visit(page, host.url);
  await page.reload();
  await expect.poll(() => page.evaluate(() => crossOriginIsolated)).toBe(true);
  await page.waitForTimeout(1000);
  await riffle.drop(TWO_FILES);
  expect(await riffle.download()).toBe(LEFT_JOIN);
  await expect.poll(() => page.workers().length).toBe(1);
  host.stop();
});

test("a new version waits for the work in hand, and starts when asked", async ({ page }) => {
  const host = await staticHost();
  const riffle = await visit(page, host.url);
  await riffle.drop(TWO_FILES);
  await expect(riffle.downloadButton).toBeEnabled();

  appendFileSync(`${host.folder}/index.html`, "<title>Newer</title>");
  const worker = `${host.folder}/service-worker.js`;
  writeFileSync(worker, readFileSync(worker, "utf8").replace(/revision"?:\s*["`]/g, "$&newer"));
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(page.getByText("A new version is ready.")).toBeVisible();
  expect(await riffle.download()).toBe(LEFT_JOIN);

  await page.reload();
  await expect(page.locator("title")).toHaveCount(1);
  await riffle.click("Update");
  await expect(page.locator("title")).toHaveCount(2);
  await expect(page.getByText("Your last flow is still here.")).toBeVisible();
  host.stop();
});

test("riffle.html works from a disk, with nothing beside it", async ({ riffle, page }) => {
  const path = test.info().outputPath("alone/riffle.html");
  cpSync("dist/page/riffle.html", path);
  await page.goto(pathToFileURL(path).href);
  const requests = [];
  page.on("request", (request) => requests.push(request.url().slice(0, 100)));
  await useEverything(riffle);
  expect(requests.filter((url) => !/^(blob|data):/.test(url))).toEqual([]);
});

test("the first screen and the CSV engine are at most 500 kB gzipped", async ({
  context,
  server,
}) => {
  // The service worker fetches the rest afterwards, in the background.
  const paths = new Set();
  context.on(
    "request",
    (request) => request.serviceWorker() || paths.add(new URL(request.url()).pathname),
  );
  const riffle = new Riffle(await context.newPage());
  await riffle.page.goto(server.url);
  await riffle.drop(TWO_FILES);
  await expect(riffle.downloadButton).toBeEnabled();
  const sizes = [...paths].map(
    (path) => gzipSync(readFileSync(`dist/page${path === "/" ? "/index.html" : path}`)).length,
  );
  expect([...paths].join()).toMatch(/engine.*\.wasm/);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(500_000);
});

test("a browser that is too old gets a plain message", async ({ page, server }) => {
  await page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false }));
  await page.goto(server.url);
  await expect(page.getByText("Riffle cannot start in this browser.")).toBeVisible({
    timeout: 3000,
  });
  await expect(page.getByRole("button")).toHaveCount(0);
});
