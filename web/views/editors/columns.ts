import type { Key } from "../../../wasm/engine/recipe.ts";
import { collapsed } from "../../state/recipe-edits.ts";

const loosely = (name: string) => name.trim().toLowerCase();

/** Which of the columns to show as chosen for a name in the recipe. */
export const columnNamed = (name: string, columns: string[]) =>
  columns.includes(name) ? name : columns.find((column) => loosely(column) === loosely(name));

/** A key for the user to correct: a column that all inputs have, or else each one's first. */
export function firstKeyFor(columnsOfEach: string[][], taken: (string | null)[] = []): Key {
  const free = (columnsOfEach[0] ?? []).filter((name) => !taken.includes(name));
  const shared = free.find((name) => columnsOfEach.every((columns) => columnNamed(name, columns)));
  const firsts = columnsOfEach.map(
    (columns, at) => (at === 0 ? free[0] : undefined) ?? columns[0] ?? "",
  );
  return { column: shared ?? collapsed(firsts) ?? "" };
}
