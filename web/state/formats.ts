import type { Format } from "../../wasm/engine/recipe.ts";

interface FormatFacts {
  label: string;
  ending: string;
  /** The fields of an input or of the output that apply to it. */
  reads: string[];
  writes: string[];
}

const ROWS = ["header", "skipLines", "skipFooter"];
const TEXT_ROWS = [...ROWS, "encoding", "badRows"];
const DELIMITED = {
  reads: [...TEXT_ROWS, "delimiter", "quote", "escape"],
  writes: ["delimiter", "quoting", "lineEnd", "encoding", "header", "guardFormulas"],
};

export const FORMATS: Record<Format, FormatFacts> = {
  csv: { label: "CSV", ending: ".csv", ...DELIMITED },
  tsv: { label: "TSV", ending: ".tsv", ...DELIMITED },
  xlsx: {
    label: "Excel workbook",
    ending: ".xlsx",
    reads: [...ROWS, "table"],
    writes: ["table", "header", "matchSheets"],
  },
  fixed: {
    label: "Fixed width",
    ending: ".txt",
    reads: [...TEXT_ROWS, "widths"],
    writes: ["widths", "lineEnd", "encoding", "header"],
  },
  sqlite: { label: "SQLite", ending: ".sqlite", reads: ["table", "query"], writes: ["table"] },
  sql: {
    label: "SQL script",
    ending: ".sql",
    reads: ["table", "query", "encoding"],
    writes: ["table", "lineEnd", "encoding"],
  },
  json: { label: "JSON", ending: ".json", reads: ["table", "encoding"], writes: ["lineEnd"] },
  jsonl: { label: "JSON Lines", ending: ".jsonl", reads: ["encoding"], writes: ["lineEnd"] },
  parquet: { label: "Parquet", ending: ".parquet", reads: [], writes: [] },
};

export const ALL_FORMATS = Object.keys(FORMATS) as Format[];

export const isText = (format: Format) => FORMATS[format].reads.includes("encoding");

export const withEnding = (fileName: string, format: Format) =>
  fileName.replace(/(?<=.)\.[^.]*$/, "") + FORMATS[format].ending;
