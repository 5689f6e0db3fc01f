// The recipe format. docs/recipes.md explains it, and the core checks it.

export type Operation = "sort" | "merge" | "union" | "join";
export type JoinType =
  "inner" | "left" | "right" | "full" | "left-only" | "right-only" | "unmatched";
export type KeyType = "auto" | "text" | "natural" | "number" | "date" | "bytes";
export type Ignorable = "case" | "accents" | "spaces" | "punctuation";

/** One value for all of a step's inputs, or one for each. */
export type PerInput<T> = T | (T | null)[];

export type Format =
  "csv" | "tsv" | "fixed" | "xlsx" | "sqlite" | "sql" | "json" | "jsonl" | "parquet";

export interface Reading {
  format: Format;
  encoding: string;
  delimiter: string;
  quote: string;
  escape: string;
  header: boolean;
  skipLines: number;
  skipFooter: number;
  widths: number[];
  table: string;
}

export interface Input extends Partial<Reading> {
  name: string;
  file: string;
  query?: string;
  columnNames?: string[];
  exportOf?: string;
  sorted?: boolean;
  badRows?: "stop" | "set-aside";
}

export interface Key {
  column: PerInput<string>;
  descending?: boolean;
  as?: KeyType;
  ignore?: Ignorable[];
  emptyLast?: boolean;
  emptyValues?: string[];
  dateOrder?: PerInput<"dmy" | "mdy">;
  decimal?: PerInput<"." | ",">;
}

export interface ColumnChoice {
  name: string;
  from?: PerInput<string>;
}

export interface Step {
  name: string;
  op: Operation;
  inputs: string[];
  keys?: Key[];
  columns?: ColumnChoice[];
  distinct?: boolean;
  emptyKeysMatch?: boolean;
  sourceColumn?: string;
  type?: JoinType;
  matches?: "all" | "first" | "pair";
  expect?: "one-to-one" | "many-to-one" | "one-to-many" | "many-to-many";
  order?: "key" | "left";
  indicatorColumn?: string;
}

export interface Output {
  format?: Format;
  file?: string;
  delimiter?: string;
  header?: boolean;
  quoting?: "usual" | "all" | "least";
  lineEnd?: string;
  encoding?: string;
  guardFormulas?: boolean;
  widths?: number[];
  table?: string;
  matchSheets?: boolean;
}

export interface Recipe {
  riffle: 1;
  inputs: Input[];
  steps: Step[];
  output?: Output;
}

/** The databases for which a recipe can be written as a query. */
export const DIALECTS = {
  sqlserver: "SQL Server",
  postgresql: "PostgreSQL",
  duckdb: "DuckDB",
  spark: "Spark SQL",
};
export type Dialect = keyof typeof DIALECTS;
