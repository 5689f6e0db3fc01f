import assert from "node:assert/strict";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { largeJoin } from "../support/large-join.js";
import { recipeFor } from "../support/product.js";
import { copyOf, folderWith } from "./support.js";

const FILES = { "a.csv": "id,item\n2,axe\n1,awl\n", "b.csv": "id,qty\n2,5\n3,7\n" };
const JOIN = {
  name: "joined",
  op: "join",
  inputs: ["a", "b"],
  type: "left",
  keys: [{ column: "id" }],
};
const RECIPE = recipeFor(Object.keys(FILES), [JOIN]);

test("the output file's ending picks the format, and the report is JSON", (t) => {
  const folder = folderWith(t, FILES, RECIPE);
  const { status, stdout } = folder.run("-o", "out.tsv", "--report", "report.json");
  assert.deepEqual([status, stdout], [0, ""]);
  assert.equal(folder.read("out.tsv"), "id\titem\tqty\n1\tawl\t\n2\taxe\t5\n");
  const { steps, notices } = JSON.parse(folder.read("report.json"));
  assert.deepEqual(
    steps[0].inputs.map(({ unmatchedExamples }) => unmatchedExamples),
    [["1"], ["3"]],
  );
  assert.deepEqual(
    notices.map(({ code }) => code),
    ["rows-left-out"],
  );
  assert.deepEqual(readdirSync(folder.path).sort(), [
    "a.csv",
    "b.csv",
    "out.tsv",
    "recipe.json",
    "report.json",
  ]);
});

test("files are relative to the recipe, and --input puts another in one's place", (t) => {
  const recipe = join(folderWith(t, FILES, RECIPE).path, "recipe.json");
  const elsewhere = folderWith(t, { "x=y.csv": "id,qty\n1,9\n" });
  assert.equal(
    elsewhere.riffle("run", recipe, "--input", "b=x=y.csv").stdout,
    "id,item,qty\n1,awl,9\n2,axe,\n",
  );
});

test("the engine with threads gives the bytes and the report of the one without", (t) => {
  const folder = folderWith(t, largeJoin());
  for (const memory of ["16MB", "1GB"]) {
    const [alone, helped] = ["1", "3"].map((threads) => {
      const { stdout } = folder.run(
        "--threads",
        threads,
        "--memory",
        memory,
        "--report",
        "report.json",
      );
      return { stdout, report: JSON.parse(folder.read("report.json")) };
    });
    assert.ok(alone.report.result.rows >= 150_000);
    assert.ok(helped.stdout === alone.stdout);
    assert.deepEqual(helped.report, alone.report);
  }
});

test("rows that were set aside are saved", (t) => {
  const inputs = [{ name: "a", file: "a.csv", badRows: "set-aside" }];
  const folder = folderWith(
    t,
    { "a.csv": "id,item\n1,nut, brass\n2,axe\n" },
    recipeFor([], [copyOf("a")], { inputs }),
  );
  assert.equal(folder.run("--bad-rows", "bad.csv").stdout, "id,item\n2,axe\n");
  assert.equal(folder.read("bad.csv"), "id,item\n1,nut, brass\n");
});

test("a failed run leaves an earlier output as it was, and still writes its report", (t) => {
  const folder = folderWith(
    t,
    { ...FILES, "b.csv": 'id,qty\n2,"5\n', "out.csv": "earlier" },
    RECIPE,
  );
  const { status, stderr } = folder.run("-o", "out.csv", "--report", "report.json");
  assert.equal(status, 1);
  assert.match(stderr, /^error: b\.csv, line 2: A quote opens/);
  assert.equal(folder.read("out.csv"), "earlier");
  assert.equal(JSON.parse(folder.read("report.json")).error.code, "unclosed-quote");
  assert.equal(readdirSync(folder.path).length, 5);
});

test("no output may be an input, under any name", (t) => {
  const folder = folderWith(t, FILES, RECIPE);
  symlinkSync("a.csv", join(folder.path, "link.csv"));
  for (const args of [
    ["-o", "./a.csv"],
    ["-o", "link.csv"],
    ["--report", "recipe.json"],
    ["-o", "x", "--bad-rows", "x"],
  ]) {
    assert.match(folder.run(...args).stderr, /Write to another file/);
  }
  assert.equal(folder.read("a.csv"), FILES["a.csv"]);
});

test("bad input is status 1, and bad usage is status 2", (t) => {
  const folder = folderWith(
    t,
    { "a.csv": FILES["a.csv"], "broken.json": '{\n"riffle": 1,,}' },
    RECIPE,
  );
  for (const [args, status, message] of [
    [["run", "recipe.json"], 1, /b\.csv does not exist/],
    [["run", "broken.json"], 1, /broken\.json, line 2/],
    [["run", "none.json"], 1, /none\.json does not exist/],
    [["run", "recipe.json", "-o", "none/out.csv"], 1, /none does not exist/],
    [["run", "recipe.json", "-o", "out.xls"], 1, /does not write \.xls/],
    [["run"], 2, /Name one recipe/],
    [["run", "recipe.json", "--memory", "1MB"], 2, /from 16MB/],
    [["run", "recipe.json", "--input", "c=x.csv"], 2, /names are: a, b/],
    [["run", "recipe.json", "--threads", "0"], 2, /1 or more/],
    [["walk"], 2, /Usage/],
    [["--port", "http"], 2, /must be a number/],
  ]) {
    const run = folder.riffle(...args);
    assert.deepEqual([run.status, run.stdout], [status, ""], args.join(" "));
    assert.match(run.stderr, message);
  }
});
