// Decides which of the user's files is which of a recipe's inputs.
import type { Input } from "../../wasm/engine/recipe.ts";

export const baseName = (path: string) => path.split(/[\\/]/).at(-1) ?? path;

export const stemOf = (fileName: string) => fileName.replace(/(?<=.)\.[^.]*$/, "");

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

/** For files that were renamed: by family, and then the last file to the last input. */
export function bindRenamed(inputs: Input[], binding: Binding): Binding {
  const byFamily = bindAlike(inputs, binding, familyOf);
  return byFamily.bound.size > 0 ? bindAlike(inputs, byFamily, () => "") : byFamily;
}
