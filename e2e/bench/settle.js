import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

export const bytesOf = (paths) => paths.reduce((sum, path) => sum + statSync(path).size, 0);

/** Call right before the clock starts, so that no runner pays for the one before it. */
export async function settle(paths) {
  spawnSync("sync");
  await setTimeout(1000);
  // A virtual machine gives idle memory back to its host, and whoever touches that next can wait
  // longer than a whole job takes. So as much as any runner needs is touched and freed.
  const bytes = Math.min(2e9, 200e6 + 6 * bytesOf(paths));
  spawnSync(process.execPath, ["-e", `Buffer.alloc(${bytes}, 1)`]);
  await setTimeout(50);
}
