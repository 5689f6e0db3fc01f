// Files that hold several tables or sheets.
import type { Input } from "../../wasm/engine/recipe.ts";
import { callEngine } from "../engine/client.ts";
import { numbered } from "../engine/numbered-files.ts";

/**
 * The tables to start with, in a file that the core would not choose among by itself. Two tables
 * that come alone, as in a tutorial, are most likely meant for each other.
 */
export async function firstTables(file: File, isAlone: boolean): Promise<string[]> {
  if (/\.[ct]sv$/i.test(file.name)) return [];
  const input: Input = { name: "file", file: file.name };
  const { tables = [], reading } = await callEngine((api) => api.preview(input, numbered([file])));
  if (tables.length < 2 || reading?.format === "xlsx") return [];
  return isAlone && tables.length === 2 ? tables : tables.slice(0, 1);
}
