// Installs whatever a fresh clone lacks. It may use nothing but Node's own modules.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { findProgram, root, run, TaskError } from "./shell.mjs";

const hashOf = (path) => createHash("sha256").update(readFileSync(path)).digest("hex").slice(0, 12);

export function checkNode() {
  if (Number.parseInt(process.versions.node, 10) < 20) {
    throw new TaskError(`Riffle needs Node 20 or later, and this is ${process.version}.`);
  }
}

export async function installPackages() {
  const stamp = join(root, "node_modules", `.installed-${hashOf(join(root, "package-lock.json"))}`);
  if (existsSync(stamp)) return;
  await run("npm", ["ci", "--include=dev", "--ignore-scripts", "--loglevel=error"]);
  writeFileSync(stamp, "");
}

export async function installEnvironment(name) {
  const file = join(root, "wasm", "toolchain", `${name}.yml`);
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const prefix = join(cache, "riffle", `${name}-${hashOf(file)}`);
  const stamp = join(prefix, ".complete");
  if (existsSync(stamp)) return prefix;

  const client = findProgram("micromamba", "mamba", "conda");
  if (!client) {
    throw new TaskError(
      "Building Riffle needs a conda client, to fetch the C++ toolchain, and none is on PATH.\n" +
        "Install micromamba (on a Mac: brew install micromamba), mamba or conda, and run this again.",
    );
  }
  console.log(`Installing ${name}.yml into ${prefix}. This happens once.`);
  rmSync(prefix, { recursive: true, force: true });
  await run(client, ["env", "create", "--yes", "--quiet", "--prefix", prefix, "--file", file]);
  writeFileSync(stamp, "");
  return prefix;
}

/** Returns the toolchain's folder, and a way to run its programs. */
export async function installToolchain() {
  const prefix = await installEnvironment("environment");
  const env = {
    ...process.env,
    // Emscripten writes the engine's types with the project's TypeScript.
    PATH: [join(prefix, "bin"), join(root, "node_modules", ".bin"), process.env.PATH].join(
      delimiter,
    ),
    EM_BINARYEN_ROOT: await installEnvironment("binaryen"),
  };
  return { prefix, run: (program, args) => run(join(prefix, "bin", program), args, { env }) };
}
