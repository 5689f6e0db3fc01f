// Builds and extends flows from what the core proposes.
import type { Input, Operation, Recipe } from "../../wasm/engine/recipe.ts";
import { callEngine } from "../engine/client.ts";
import { numbered } from "../engine/numbered-files.ts";
import { stemOf } from "./binding.ts";
import type { Project } from "./project.ts";
import { addInput, unusedName } from "./recipe-edits.ts";
import { firstTables } from "./tables.ts";

function propose(inputs: Input[], files: Project["files"], operation?: Operation) {
  const blobs = inputs.map(({ name }) => files.get(name));
  return callEngine((api) => api.propose(inputs, numbered(blobs), operation));
}

export async function guessed(base: Project): Promise<Project> {
  const { recipe, files, operation } = base;
  const proposed = await propose(recipe.inputs, files, operation);
  const steps = proposed.map(({ step }) => step);
  // A file that cannot be read is in no proposal. Running it is what shows why.
  const unread = recipe.inputs
    .map(({ name }) => name)
    .filter((name) => !steps.some((step) => step.inputs.includes(name)));
  if (unread.length > 0) {
    const inputs = [...steps.slice(-1).map(({ name }) => name), ...unread];
    steps.push({ name: unusedName("stacked", { ...recipe, steps }), op: "union", inputs });
  }
  const reasons = new Map(proposed.map(({ step, reason }) => [step.name, reason]));
  return { ...base, recipe: { ...recipe, steps }, origin: "guessed", reasons };
}

/** Has every step that reads `sibling` read `input` too. */
function stackWith(recipe: Recipe, sibling: string, input: string): void {
  const readers = recipe.steps.filter(({ inputs }) => inputs.includes(sibling));
  const joins = readers.filter(({ op }) => op === "join");
  for (const step of readers) if (step.op !== "join") addInput(step, input);
  if (joins.length === 0) return;
  const name = unusedName("stacked", recipe);
  for (const join of joins)
    join.inputs = join.inputs.map((node) => (node === sibling ? name : node));
  recipe.steps.unshift({ name, op: "union", inputs: [sibling, input] });
}

/** Puts the last input into a flow that the user has shaped: with its like, or joined on. */
async function connect(recipe: Recipe, input: Input, files: Project["files"]): Promise<void> {
  const merge = (await propose(recipe.inputs, files)).find(
    ({ step }) => step.op === "merge" && step.inputs.includes(input.name),
  );
  const sibling = merge?.step.inputs[0];
  if (sibling) return stackWith(recipe, sibling, input.name);

  const join = (await propose(recipe.inputs, files, "join")).at(-1)?.step;
  const inputs = [...recipe.steps.slice(-1).map(({ name }) => name), input.name];
  const isJoinable = join?.op === "join" && join.inputs[1] === input.name;
  const name = unusedName(isJoinable ? "joined" : "stacked", recipe);
  recipe.steps.push(isJoinable ? { ...join, name, inputs } : { name, op: "union", inputs });
}

export async function withNewInputs(base: Project, added: File[]): Promise<Project> {
  const sources: NewInput[] = [];
  for (const file of added) {
    const tables = await firstTables(file, base.recipe.inputs.length + added.length === 1);
    sources.push(...(tables.length > 0 ? tables.map((table) => ({ file, table })) : [{ file }]));
  }
  return withInputs(base, sources);
}

interface NewInput {
  file: File;
  table?: string;
}

export async function withInputs(base: Project, sources: NewInput[]): Promise<Project> {
  const recipe = structuredClone(base.recipe);
  const files = new Map(base.files);
  if (base.origin === "guessed") recipe.steps = [];
  for (const { file, ...choice } of sources) {
    const name = unusedName(choice.table ?? stemOf(file.name), recipe);
    const input = { name, file: file.name, ...choice };
    recipe.inputs.push(input);
    files.set(input.name, file);
    if (base.origin !== "guessed") await connect(recipe, input, files);
  }
  const grown = { ...base, recipe, files };
  return base.origin === "guessed" ? guessed(grown) : { ...grown, origin: "edited" };
}
