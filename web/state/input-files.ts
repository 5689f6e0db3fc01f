// Changes to the file behind one input.
import type { Input } from "../../wasm/engine/recipe.ts";
import { baseName } from "./binding.ts";
import { commitBinding, guessAgain } from "./intake.ts";
import { commit, EMPTY_PROJECT, project } from "./project.ts";
import { removeInput, renameInput } from "./recipe-edits.ts";
import { select } from "./selection.ts";

/** An input, and the others that read another table of the same file. */
function withSiblings({ name }: Input): string[] {
  const { files } = project.value;
  return [name, ...[...files.keys()].filter((other) => files.get(other) === files.get(name))];
}

export function replaceFile(input: Input, file: File, base = project.value): void {
  const spare = base.spareFiles.filter((other) => other !== file);
  const bound = new Map(base.files);
  for (const name of withSiblings(input)) bound.set(name, file);
  commitBinding(base, { bound, spare });
}

/** The edited text is UTF-8, whatever the file was. */
export function replaceText(input: Input, text: string): void {
  const recipe = structuredClone(project.value.recipe);
  for (const other of recipe.inputs)
    if (withSiblings(input).includes(other.name)) delete other.encoding;
  replaceFile(input, new File([text], baseName(input.file)), { ...project.value, recipe });
}

/** Has an input read another table, or a query. A flow that was only guessed is guessed again. */
export async function chooseRows(
  { name }: Input,
  choice: Pick<Input, "table" | "query">,
): Promise<void> {
  const base = project.value;
  const recipe = structuredClone(base.recipe);
  const files = new Map(base.files);
  const input = recipe.inputs.find((other) => other.name === name);
  const file = files.get(name);
  if (!input || !file) return;
  // An input that was named after its table takes the name of the new one.
  if (name === input.table && choice.table) {
    files.delete(name);
    renameInput(recipe, input, choice.table);
    files.set(input.name, file);
  }
  delete input.table;
  delete input.query;
  Object.assign(input, choice);
  const next = { ...base, recipe, files };
  if (base.origin === "guessed") await guessAgain(next);
  else commit({ ...next, origin: "edited" });
  select(input.name);
}

export function removeFile({ name }: Input): void {
  const recipe = structuredClone(project.value.recipe);
  removeInput(recipe, name);
  const files = new Map(project.value.files);
  files.delete(name);
  const next = { ...project.value, recipe, files };
  if (recipe.inputs.length === 0) commit(EMPTY_PROJECT);
  else if (next.origin === "guessed" || recipe.steps.length === 0) guessAgain(next);
  else commit({ ...next, origin: "edited" });
}
