// What is known about a file or a step, by its name.
import type { Input } from "../../wasm/engine/recipe.ts";
import type { Diagnostic } from "../../wasm/engine/report.ts";
import { previewOf } from "./previews.ts";
import { recipe } from "./project.ts";
import { execution, latestReport, report } from "./running.ts";

const MOST_PREVIEWS = 8;

export const inputReportOf = (name: string) =>
  latestReport.value?.inputs.find((input) => input.name === name);

export const stepReportOf = (name: string) =>
  latestReport.value?.steps.find((step) => step.name === name);

export const isAbout = (diagnostic: Diagnostic | undefined, { name, file }: Input) =>
  diagnostic?.place === (inputReportOf(name)?.place ?? file);

export function columnsOf(node: string): string[] {
  const input = recipe.value.inputs.find(({ name }) => name === node);
  if (!input) return stepReportOf(node)?.columns.map(({ name }) => name) ?? [];
  // Looking into each of many files would hold up the run, which will tell their columns too.
  const waitsForRun =
    recipe.value.inputs.length > MOST_PREVIEWS && execution.value && !report.value;
  return (
    inputReportOf(node)?.columns ?? (waitsForRun ? undefined : previewOf(input)?.columns) ?? []
  );
}
