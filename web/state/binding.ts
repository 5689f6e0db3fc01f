// Decides which of the user's files is which of a recipe's inputs.
import type { Input } from "../../wasm/engine/recipe.ts";
import type { Project } from "./project.ts";
import { renameInput } from "./recipe-edits.ts";

export const baseName = (path: string) => path.split(/[\\/]/).at(-1) ?? path;

export const stemOf = (fileName: string) => fileName.replace(/(?<=.)\.[^.]*(\.gz)?$/i, "");

const MONTHS =
  /\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)\b/g;

/** What stays the same from one month's export to the next: "Orders 2026-03 (1).csv" is "orders". */
const familyOf = (path: string) =>
  stemOf(baseName(path))
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, " ")
    .replace(MONTHS, "")
    .replaceAll(" ", "");

export interface Binding {
  /** By input name. */
  bound: Map<string, File>;
  spare: File[];
}

/** Binds where exactly one path and one file agree under `likeness`. Anything else is a guess. */
function bindAlike(
  inputs: Input[],
  { bound, spare }: Binding,
  likeness: (path: string) => string,
): Binding {
  const waiting = inputs.filter(({ name }) => !bound.has(name));
  const next = new Map(bound);
  const left = spare.filter((file) => {
    const mark = likeness(file.name);
    const fitting = waiting.filter((input) => likeness(input.file) === mark);
    const isOnlyPath = new Set(fitting.map((input) => input.file)).size === 1;
    if (!isOnlyPath || spare.some((other) => other !== file && likeness(other.name) === mark))
      return true;
    for (const { name } of fitting) next.set(name, file);
    return false;
  });
  return { bound: next, spare: left };
}

export const bindByName = (inputs: Input[], binding: Binding) =>
  bindAlike(inputs, binding, baseName);

export const bindByFamily = (inputs: Input[], binding: Binding) =>
  bindAlike(inputs, binding, familyOf);

/** Once other files have been recognised, the last file goes to the last input. */
export const bindLast = (inputs: Input[], binding: Binding) =>
  binding.bound.size > 0 ? bindAlike(inputs, binding, () => "") : binding;

/**
 * Gives inputs their files. An input that was named after its file takes the name of the new one,
 * since that name labels its rows and columns.
 */
export function withBinding(base: Project, { bound, spare }: Binding): Project {
  const recipe = structuredClone(base.recipe);
  const files = new Map<string, File>();
  for (const input of recipe.inputs) {
    const { name, file: path } = input;
    const file = bound.get(name);
    if (!file) continue;
    if (file.name !== baseName(path)) input.file = file.name;
    if (name === stemOf(baseName(path)) && name !== stemOf(file.name)) {
      renameInput(recipe, input, stemOf(file.name));
    }
    files.set(input.name, file);
  }
  const spareFiles = files.size < recipe.inputs.length ? spare : [];
  return { ...base, recipe, files, spareFiles, reasons: new Map() };
}
