// What is known about a file or a step, by its name.
import { previewOf } from "./previews.ts";
import { recipe } from "./project.ts";
import { latestReport } from "./running.ts";

export const inputReportOf = (name: string) =>
  latestReport.value?.inputs.find((input) => input.name === name);

export const stepReportOf = (name: string) =>
  latestReport.value?.steps.find((step) => step.name === name);

export function columnsOf(node: string): string[] {
  const input = recipe.value.inputs.find(({ name }) => name === node);
  if (input) return inputReportOf(node)?.columns ?? previewOf(input)?.columns ?? [];
  return stepReportOf(node)?.columns.map(({ name }) => name) ?? [];
}
