// npm runs this before it packs the package, installs it from git or links it, and those need it
// built. It also runs it for a plain `npm install` in a clone, which does not.
import { relative } from "node:path";
import { root, run } from "./shell.mjs";

const { INIT_CWD = "", npm_command: command } = process.env;
const isInClone = !relative(root, INIT_CWD).startsWith("..") && ["install", "ci"].includes(command);
if (!isInClone)
  await run(process.execPath, ["wasm/toolchain/tasks.mjs", "build"], { stdio: [0, 2, 2] });
