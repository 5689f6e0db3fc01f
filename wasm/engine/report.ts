// What the core says, as core/flow/json_output.cpp writes it.
import type { Format, JoinType, KeyType, Operation, Reading, Step } from "./recipe.ts";

/** A change to the recipe at a JSON Pointer. Without a value, it removes the field. */
export interface Edit {
  path: string;
  value?: unknown;
}

export interface Fix {
  label: string;
  edits: Edit[];
}

export interface Diagnostic {
  code: string;
  /** Place, line, cause and remedy as one paragraph. */
  message: string;
  place: string;
  line?: number;
  /** `line` counts the rows of a sheet or a table. */
  isRowNumber?: boolean;
  cause: string;
  remedy: string;
  fixes: Fix[];
}

interface OpenedFile {
  file: string;
  /** Names it in messages. */
  place: string;
  columns: string[];
  /** Those that "table" can name. */
  tables: string[];
  isGzipped: boolean;
  reading: Reading;
}

export interface InputReport extends OpenedFile {
  name: string;
  rows: number;
  blankRows: number;
  paddedRows: number;
  setAsideRows: number;
}

export interface ResultColumn {
  name: string;
  /** A column's position in each of the step's inputs. Empty for a source or indicator column. */
  from: (number | null)[];
  isKey: boolean;
}

/** The counts are there once the step has run, and those that apply to its operation. */
export interface StepInputReport {
  name: string;
  rows?: number;
  alreadySorted?: boolean;
  duplicates?: number;
  emptyKeys?: number;
  matched?: number;
  unmatched?: number;
  repeatedKeys?: number;
  unmatchedExamples?: string[];
}

export interface NearMiss {
  kind: string;
  rows: [number, number];
  sampledOneIn: number;
  example: [string, string];
}

export interface StepReport {
  name: string;
  op: Operation;
  columns: ResultColumn[];
  inputs: StepInputReport[];
  rowsOut?: number;
  keyTypes?: KeyType[];
  rowsByType?: Record<JoinType, number>;
  nearMisses?: NearMiss[];
}

export interface ResultReport {
  file: string;
  rows: number;
  /** The stored result is already what the recipe's output asks for. */
  isPlainCsv: boolean;
  formulaCells: number;
}

export interface Report {
  inputs: InputReport[];
  steps: StepReport[];
  notices: Diagnostic[];
  /** As the recipe, or the name of its file, asks. */
  output?: { format: Format };
  result?: ResultReport;
  error?: Diagnostic;
}

export interface Preview extends Partial<OpenedFile> {
  firstLines?: string;
  rows: string[][];
  error?: Diagnostic;
}

export interface Progress {
  stage: "opening" | "reading" | "sorting" | "spilling" | "counting" | "writing" | "saving";
  step: string;
  bytes: number;
  rows: number;
  fraction: number;
  secondsLeft?: number;
}

export interface Page {
  rows: string[][];
  /** Where each row came from: an input's position or, in a join, 0 left, 1 right and 2 both. */
  tags: number[];
}

export interface ProposedStep {
  step: Step;
  reason: string;
}

export interface TracedRow {
  line: number;
  values: string[];
  key: string;
  /** The same for rows whose keys are equal. */
  keyId: number;
}

/** As core/ops/trace.hpp describes it. */
export interface Move {
  kind: "compare" | "advance" | "disorder";
  input: number;
  line: number;
  order: number;
  canMatch: boolean;
  rowsOut: number;
}

export interface Trace {
  inputs: { columns: string[]; rows: TracedRow[] }[];
  moves: Move[];
  columns: string[];
  rows: string[][];
}

export interface PackageImport {
  /** JSON, or "" with an error. */
  recipe: string;
  /** The places in the package up to which a recipe can be made. */
  choices: { name: string; description: string }[];
  chosen: string;
  notices: Diagnostic[];
  error?: Diagnostic;
}

export interface SqlAnswer {
  sql: string;
  error?: Diagnostic;
}
