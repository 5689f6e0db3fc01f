// Starts the built product, as a user would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { findChromium } from "../../wasm/toolchain/browser.mjs";

export const RIFFLE = fileURLToPath(new URL("../../dist/command/riffle.js", import.meta.url));

export async function servePage(command = RIFFLE) {
  const server = spawn(process.execPath, [command, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(server.stdout, "data");
  return { url: /http:\S+/.exec(line)[0], stop: () => server.kill() };
}

/** A plain static host, with no headers of ours, that has a copy of the page below a path. */
export async function serveStatically(root) {
  const folder = `${root}/tools/riffle`;
  cpSync("dist/page", folder, { recursive: true });
  const server = createServer(sirv(root, { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/tools/riffle/`, folder, stop };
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
