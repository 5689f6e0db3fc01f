// Places a recipe's inputs and steps on a grid, flowing from left to right.
import type { Recipe } from "../../../wasm/engine/recipe.ts";

export interface Place {
  column: number;
  /** May be a half, between two inputs. */
  row: number;
}

export function layOut({ inputs, steps }: Recipe): Map<string, Place> {
  const places = new Map<string, Place>();
  const nextFreeRow: number[] = [];
  const put = (name: string, column: number, wantedRow: number) => {
    const row = Math.max(wantedRow, nextFreeRow[column] ?? 0);
    nextFreeRow[column] = row + 1;
    places.set(name, { column, row });
    return row;
  };

  for (const step of steps) {
    const placed = step.inputs.flatMap((name) => places.get(name) ?? []);
    const column = Math.max(0, ...placed.map((place) => place.column)) + 1;
    // A file goes just before the first step that reads it, below what is already there.
    const rows = step.inputs.map((name) => places.get(name)?.row ?? put(name, column - 1, 0));
    const [top, bottom] = [Math.min(...rows), Math.max(...rows)];
    // A step of many files stays near the top, where it is in view.
    put(
      step.name,
      column,
      rows.length > 3 ? top + 1 : placed.length > 0 ? top : (top + bottom) / 2,
    );
  }
  for (const { name } of inputs) {
    if (!places.has(name)) put(name, 0, 0);
  }
  return places;
}
