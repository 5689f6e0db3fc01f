import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Input } from "../engine/recipe.ts";
import { atPath } from "./files.ts";
import { UsageError } from "./usage.ts";

/** The recipe with --input applied, and each input's path. The core says what is wrong with it. */
export function readRecipe(recipePath: string, replacements: string[]) {
  const text = new TextDecoder().decode(atPath(recipePath, () => readFileSync(recipePath)));
  let recipe: { inputs: Input[] };
  let paths: string[];
  try {
    recipe = JSON.parse(text);
    paths = recipe.inputs.map((input) => resolve(dirname(recipePath), input.file));
  } catch {
    return { text, paths: [] };
  }
  for (const replacement of replacements) {
    const index = recipe.inputs.findIndex(({ name }) => replacement.startsWith(`${name}=`));
    const input = recipe.inputs[index];
    if (!input) {
      const names = recipe.inputs.map(({ name }) => name).join(", ");
      throw new UsageError(
        `--input takes NAME=PATH, not "${replacement}". The names are: ${names}.`,
      );
    }
    input.file = replacement.slice(input.name.length + 1);
    paths[index] = resolve(input.file);
  }
  return { text: replacements.length > 0 ? JSON.stringify(recipe) : text, paths };
}
