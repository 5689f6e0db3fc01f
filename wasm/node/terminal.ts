import type { Progress, Report, StepInputReport } from "../engine/report.ts";
import { counted, describeProgress, grouped } from "../engine/wording.ts";

const CLEAR_LINE = "\r\x1b[K";

let isProgressShown = false;

export function showProgress(progress: Progress): void {
  if (!process.stderr.isTTY) return;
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

function describeInput({
  name,
  rows = 0,
  matched,
  unmatched = 0,
  ...more
}: StepInputReport): string {
  const facts = [counted(rows, "row")];
  if (matched !== undefined)
    facts.push(`${grouped(matched)} matched`, `${grouped(unmatched)} unmatched`);
  if (more.duplicates) facts.push(counted(more.duplicates, "duplicate"));
  if (more.emptyKeys) facts.push(counted(more.emptyKeys, "empty key"));
  if (more.repeatedKeys) facts.push(counted(more.repeatedKeys, "repeated key"));
  if (more.alreadySorted) facts.push("already sorted");
  return `${name} (${facts.join(", ")})`;
}

/** Only for a person. In a pipe, a clean run says nothing. */
export function showCounts({ steps }: Report): void {
  if (!process.stderr.isTTY) return;
  for (const { name, rowsOut = 0, inputs } of steps) {
    say("done", `${name}: ${counted(rowsOut, "row")} from ${inputs.map(describeInput).join(", ")}`);
  }
}
