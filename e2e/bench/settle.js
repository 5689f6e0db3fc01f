import { spawnSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";

const TOUCHES_MEMORY = "globalThis.kept = [1, 2].map((byte) => Buffer.alloc(2 ** 30, byte))";

/** Call right before the clock starts, so that no runner pays for the one before it. */
export async function settle() {
  spawnSync("sync");
  await setTimeout(process.env.QUICK ? 150 : 1000);
  if (process.env.QUICK) return; // TEMP
  // A virtual machine gives idle memory back to its host, and whoever touches that next can wait
  // longer than a whole job takes.
  spawnSync(process.execPath, ["-e", TOUCHES_MEMORY]);
  await setTimeout(50);
}
