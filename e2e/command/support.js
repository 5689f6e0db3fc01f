import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RIFFLE } from "../support/product.js";

/** A folder with these files, and a recipe.json if one is given. It goes when the test ends. */
export function folderWith(test, files, recipe) {
  const path = mkdtempSync(join(tmpdir(), "riffle-test-"));
  test.after(() => rmSync(path, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(path, name), content);
  if (recipe) writeFileSync(join(path, "recipe.json"), JSON.stringify(recipe));
  const riffle = (...args) =>
    spawnSync(process.execPath, [RIFFLE, ...args], {
      cwd: path,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
  return {
    path,
    riffle,
    run: (...args) => riffle("run", "recipe.json", ...args),
    read: (name, encoding = "utf8") => readFileSync(join(path, name), encoding),
  };
}

export const copyOf = (name) => ({ name: "result", op: "union", inputs: [name] });
