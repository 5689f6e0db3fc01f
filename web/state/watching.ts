// "Watch it merge": a run of its own, which leaves a trace and no result.
import { signal } from "@preact/signals";
import type { Step } from "../../wasm/engine/recipe.ts";
import type { Diagnostic, Trace } from "../../wasm/engine/report.ts";
import { callEngine } from "../engine/client.ts";
import { engineFailure } from "../engine/execution.ts";
import { stepReportOf } from "./nodes.ts";
import { recipe } from "./project.ts";
import { filesFor, report, totalBytes } from "./running.ts";

/** As the core has it. */
const MOST_ROWS = 200;
/** The steps before it run again too, and with no way to cancel. */
const MOST_BYTES = 50e6;

export interface Watching {
  step: Step;
  isUnchecked: boolean;
  trace: Trace | { error: Diagnostic };
}

export const watching = signal<Watching | undefined>(undefined);

export function canWatch({ name, op }: Step): boolean {
  const inputs = stepReportOf(name)?.inputs ?? [];
  const hasRun = inputs[0]?.rows !== undefined || report.value?.error?.code === "not-sorted";
  const isSmall =
    totalBytes.value <= MOST_BYTES && inputs.every(({ rows = 0 }) => rows <= MOST_ROWS);
  return (op === "merge" || op === "join") && hasRun && isSmall;
}

export async function watch(step: Step, isUnchecked = false): Promise<void> {
  const { inputs, steps } = recipe.value;
  // Rows are shown as they arrive, before any return to the left input's order.
  const { order, ...inKeyOrder } = step;
  const flow = {
    riffle: 1 as const,
    inputs,
    steps: [...steps.slice(0, steps.indexOf(step)), inKeyOrder],
  };
  const trace = await callEngine<Watching["trace"]>((api) =>
    api.trace(flow, filesFor(flow), isUnchecked),
  ).catch((error) => ({
    error: engineFailure(error),
  }));
  watching.value = { step, isUnchecked, trace };
}
