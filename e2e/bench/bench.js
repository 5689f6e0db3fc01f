// Usage: npm run bench -- [SUITE...] [--rows N] [--runs N]. docs/performance.md has the method.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { openBrowser } from "./runners.js";
import { SUITES } from "./suites.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rows: { type: "string", default: "3000000" }, runs: { type: "string", default: "5" } },
});
const names = positionals.length > 0 ? positionals : ["headline"];
if (!names.every((name) => Object.hasOwn(SUITES, name))) {
  console.error(`The suites are: ${Object.keys(SUITES).join(", ")}`);
  process.exit(2);
}

const browser = await openBrowser();
try {
  console.log(
    `${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version}, Node ${process.version}`,
  );
  for (const name of names)
    await SUITES[name]({ browser, rows: Number(values.rows), runs: Number(values.runs) });
} finally {
  await browser.close();
}
