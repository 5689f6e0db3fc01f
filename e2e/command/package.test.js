import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { recipeFor, servePage } from "../support/product.js";
import { copyOf, folderWith } from "./support.js";

test("the packed package installs with nothing else, runs a recipe and serves the page", async (t) => {
  const { path, read } = folderWith(
    t,
    { "a.csv": "a;b\n1;2\n", "package.json": "{}" },
    recipeFor(["a.csv"], [copyOf("a")]),
  );
  const npm = (cwd, ...args) =>
    execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" }).trim();
  const tarball = npm(".", "pack", "--ignore-scripts", "--pack-destination", path);
  npm(path, "install", "--offline", "--no-audit", `./${tarball}`);

  const riffle = join(path, "node_modules/.bin/riffle");
  const env = { PATH: dirname(process.execPath) };
  execFileSync(riffle, ["run", "recipe.json", "-o", "a.sqlite"], { cwd: path, env });
  assert.equal(
    String(
      execFileSync(riffle, ["run", "recipe.json", "--input", "a=a.sqlite"], { cwd: path, env }),
    ),
    "a,b\n1,2\n",
  );

  const { url, stop } = await servePage(riffle);
  t.after(stop);
  assert.match(await (await fetch(url)).text(), /<title>Riffle/);
  const licences = read("node_modules/riffle/dist/page/licences.txt");
  for (const name of [
    "preact",
    "chardet",
    "@zip.js/zip.js",
    "hyparquet",
    "sirv",
    "rapidjson",
    "emscripten",
  ]) {
    assert.match(licences, new RegExp(`^${name}\\b.*\n=+\n\n\\S`, "m"));
  }
});
