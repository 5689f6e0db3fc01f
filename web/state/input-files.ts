// Changes to the file behind one input.
import type { Input } from "../../wasm/engine/recipe.ts";
import { baseName } from "./binding.ts";
import { guessAgain, withBinding } from "./intake.ts";
import { commit, EMPTY_PROJECT, project } from "./project.ts";
import { removeInput } from "./recipe-edits.ts";

function withFile({ name }: Input, file: File) {
  const { files, spareFiles } = project.value;
  const bound = new Map(files).set(name, file);
  return withBinding(project.value, { bound, spare: spareFiles.filter((spare) => spare !== file) });
}

export const replaceFile = (input: Input, file: File) => commit(withFile(input, file));

/** The edited text is UTF-8, whatever the file was. */
export function replaceText(input: Input, text: string): void {
  const next = withFile(input, new File([text], baseName(input.file)));
  const { encoding, ...asUtf8 } = input;
  const inputs = next.recipe.inputs.map((other) => (other.name === input.name ? asUtf8 : other));
  commit({ ...next, recipe: { ...next.recipe, inputs } });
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
