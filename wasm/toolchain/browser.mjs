import { existsSync } from "node:fs";
import { join } from "node:path";
import { installEnvironment } from "./install.mjs";
import { findProgram, run, TaskError } from "./shell.mjs";

/** The Chromium that tests and benchmarks drive: RIFFLE_CHROMIUM, one on PATH, or Playwright's. */
export async function findChromium() {
  const { chromium } = await import("@playwright/test");
  return (
    process.env.RIFFLE_CHROMIUM ||
    findProgram("chromium", "chromium-browser", "google-chrome") ||
    [chromium.executablePath()].find(existsSync)
  );
}

/** RIFFLE_FIREFOX, one on PATH, or one that it installs beside the toolchain. */
export const installFirefox = async () =>
  process.env.RIFFLE_FIREFOX ||
  findProgram("firefox", "firefox-esr") ||
  join(await installEnvironment("firefox"), "bin", "firefox");

export async function installChromium() {
  if (await findChromium()) return;
  if (process.getuid?.() === 0 && findProgram("apt-get")) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    await run("apt-get", ["update", "-qq"]);
    await run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium"], { env });
  } else {
    await run("npx", ["playwright", "install", "chromium"]);
  }
  if (!(await findChromium())) {
    throw new TaskError("No Chromium was found. Install one, or set RIFFLE_CHROMIUM to its path.");
  }
}
