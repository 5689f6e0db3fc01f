import type { Operation } from "../../../wasm/engine/recipe.ts";

/** Each operation under its SSIS name, with what it does in plain words. */
export const OPERATIONS: Record<Operation, { title: string; purpose: string; stem: string }> = {
  join: {
    title: "Merge Join",
    purpose: "Puts rows with the same key side by side.",
    stem: "joined",
  },
  merge: { title: "Merge", purpose: "Puts all rows in one list, in key order.", stem: "merged" },
  union: {
    title: "Union All",
    purpose: "Puts all rows in one list, input after input.",
    stem: "stacked",
  },
  sort: { title: "Sort", purpose: "Puts the rows in key order.", stem: "sorted" },
};

export const ALL_OPERATIONS = Object.keys(OPERATIONS) as Operation[];
