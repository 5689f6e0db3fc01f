// Starts the built product, as a user would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { findChromium } from "../../wasm/toolchain/browser.mjs";

export const RIFFLE = fileURLToPath(new URL("../../dist/command/riffle.js", import.meta.url));

export async function servePage(command = RIFFLE) {
  const server = spawn(process.execPath, [command, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(server.stdout, "data");
  return { url: /http:\S+/.exec(line)[0], stop: () => server.kill() };
}

export const launchOptions = async () => ({
  executablePath: await findChromium(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});

/** A recipe with one input for each file, named after its stem. */
export const recipeFor = (fileNames, steps, more = {}) => ({
  riffle: 1,
  inputs: fileNames.map((file) => ({ name: file.replace(/\.\w+$/, ""), file })),
  steps,
  ...more,
});
