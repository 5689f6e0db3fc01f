// Each case gives files and steps, and expects CSV or an error. `says` and `error` are patterns
// for standard error, and `quiet` means that it stays empty.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import iconv from "iconv-lite";
import { recipeFor } from "../support/product.js";
import { folderWith } from "./support.js";

const bytesOf = (content) =>
  content.encoding ? iconv.encode(content.text, content.encoding) : content;

for (const file of readdirSync("tests/cases")) {
  for (const { id, files, inputs, steps, expect, says = [], quiet } of JSON.parse(
    readFileSync(`tests/cases/${file}`),
  )) {
    test(`${file}: ${id}`, (t) => {
      const contents = Object.entries(files).map(([name, content]) => [name, bytesOf(content)]);
      const recipe = recipeFor(Object.keys(files), steps, inputs && { inputs });
      const { status, stdout, stderr } = folderWith(t, Object.fromEntries(contents), recipe).run();
      assert.equal(status, expect.error ? 1 : 0, stderr);
      assert.equal(stdout, expect.csv ?? "");
      for (const pattern of [...says, ...(expect.error ?? [])])
        assert.match(stderr, new RegExp(pattern, "i"));
      if (quiet) assert.equal(stderr, "");
    });
  }
}
