// SSIS packages, which become recipes.
import { signal } from "@preact/signals";
import type { PackageImport } from "../../wasm/engine/report.ts";

export interface Importing extends PackageImport {
  file: File;
  /** The data files that came with it. */
  others: File[];
}

/** Set while the user is asked which of a package's results they want. */
export const packageQuestion = signal<Importing | undefined>(undefined);

export const isPackage = (file: File) => /\.dtsx$/i.test(file.name);
