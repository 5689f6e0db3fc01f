import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { RIFFLE, recipeFor } from "../support/product.js";
import { folderWith } from "./support.js";

const ROWS = 400_009;
const table = (keyAt) =>
  `k,text\n${Array.from({ length: ROWS }, (_, i) => `${keyAt(i)},${"x".repeat(60)}\n`).join("")}`;
const SHUFFLED = table((i) => (i * 7919) % ROWS);
const SORT = { name: "result", op: "sort", inputs: ["a"], keys: [{ column: "k" }] };

const largeFolder = (t, steps = [SORT]) =>
  folderWith(t, { "a.csv": SHUFFLED }, recipeFor(["a.csv"], steps));

/** Reads the input a thousand times, so that the test can act while it runs. */
function startLongRun(t) {
  const folder = largeFolder(t, [
    { name: "result", op: "merge", inputs: Array(1000).fill("a"), keys: SORT.keys, distinct: true },
  ]);
  const child = spawn(
    process.execPath,
    [RIFFLE, "run", "recipe.json", "-o", "out.csv", "--scratch", "."],
    { cwd: folder.path },
  );
  t.after(() => child.kill());
  return { folder, child, ended: once(child, "close") };
}

const assertNothingLeft = (folder) =>
  assert.deepEqual(readdirSync(folder.path).sort(), ["a.csv", "recipe.json"]);

async function textOf(stream) {
  return Buffer.concat(await stream.toArray()).toString();
}

test("a file larger than the budget is sorted, and leaves no temporary file", (t) => {
  const folder = largeFolder(t);
  assert.ok(folder.run("--memory", "16MB", "--scratch", ".").stdout === table((i) => i));
  assertNothingLeft(folder);
});

test("full storage gives a message and no output", (t) => {
  const folder = largeFolder(t);
  const limited = ["-c", 'trap "" XFSZ; ulimit -f 2000; exec "$@"', "sh", process.execPath, RIFFLE];
  const { status, stderr } = spawnSync("sh", [...limited, "run", "recipe.json", "-o", "out.csv"], {
    cwd: folder.path,
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assert.match(stderr, /no room left/);
  assertNothingLeft(folder);
});

test("a failed allocation gives a message and no output", (t) => {
  const folder = largeFolder(t);
  const args = ["--wasm-max-mem-pages=256", RIFFLE, "run", "recipe.json", "-o", "out.csv"];
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: folder.path,
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assert.match(stderr, /^error: There was not enough memory/);
  assertNothingLeft(folder);
});

test("a closed output pipe gives a message", async (t) => {
  const child = spawn(process.execPath, [RIFFLE, "run", "recipe.json"], {
    cwd: largeFolder(t).path,
  });
  child.stdout.once("data", () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([textOf(child.stderr), once(child, "close")]);
  assert.equal(status, 1);
  assert.match(stderr, /^error: The output was closed/);
});

test("an interrupt leaves nothing behind", async (t) => {
  const { folder, child, ended } = startLongRun(t);
  while (!readdirSync(folder.path).some((name) => name.endsWith(".part"))) await setTimeout(10);
  child.kill("SIGINT");
  assert.equal((await ended)[0], 130);
  assertNothingLeft(folder);
});

test("a file that changes during the run stops it", async (t) => {
  const { folder, child, ended } = startLongRun(t);
  const touching = setInterval(
    () => utimesSync(join(folder.path, "a.csv"), new Date(), new Date()),
    10,
  );
  const [stderr, [status]] = await Promise.all([textOf(child.stderr), ended]).finally(() =>
    clearInterval(touching),
  );
  assert.equal(status, 1);
  assert.match(stderr, /a\.csv: The file was changed/);
  assertNothingLeft(folder);
});
