import type { Recipe, Step } from "../../wasm/engine/recipe.ts";

/** A page of a lesson. Whatever it leaves out stays as it was on the page before. */
export interface LessonPage {
  text: string;
  /** What the learner can do before going on. */
  task?: string;
  /** The SSIS setting that corresponds to ours. */
  ssis?: string;
  /** By name. A workbook is given as CSV, and the engine makes it. */
  files?: Record<string, string>;
  recipe?: Recipe;
  /** Offers to play the last step. */
  watch?: "checked" | "unchecked";
}

export interface Lesson {
  title: string;
  summary: string;
  pages: LessonPage[];
}

type InputSpec = string | Recipe["inputs"][number];

/** An input that is given as a file name is named after it. */
export const flow = (inputs: InputSpec[], steps: Step[], output?: Recipe["output"]): Recipe => ({
  riffle: 1,
  inputs: inputs.map((input) =>
    typeof input === "string" ? { name: input.replace(/\.\w+$/, ""), file: input } : input,
  ),
  steps,
  ...(output && { output }),
});

export const keys = (...columns: string[]) => columns.map((column) => ({ column }));
