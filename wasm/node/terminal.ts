import type { Progress } from "../engine/report.ts";
import { describeProgress } from "../engine/wording.ts";

const CLEAR_LINE = "\r\x1b[K";
const REDRAW_MILLISECONDS = 200;

let lastDrawn = performance.now();
let isProgressShown = false;

export function showProgress(progress: Progress): void {
  if (!process.stderr.isTTY || performance.now() - lastDrawn < REDRAW_MILLISECONDS) return;
  lastDrawn = performance.now();
  isProgressShown = true;
  const line = `${Math.floor(progress.fraction * 100)}% ${describeProgress(progress)}`;
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (isProgressShown) process.stderr.write(CLEAR_LINE);
  isProgressShown = false;
}

/** File names can hold control characters, which must not steer the terminal. */
export function say(kind: "error" | "notice" | "done", message: string): void {
  clearProgress();
  process.stderr.write(`${kind}: ${message.replace(/\p{Cc}/gu, "\ufffd")}\n`);
}
