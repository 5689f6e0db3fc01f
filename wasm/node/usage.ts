import { type ParseArgsConfig, parseArgs } from "node:util";

export const USAGE = `Usage:
  riffle [--port N]            Serve the page on this machine, and print its address
  riffle run RECIPE [options]  Run a recipe
  riffle import PACKAGE.dtsx [--flow NAME]
                               Print an SSIS data flow as a recipe
  riffle sql RECIPE --dialect sqlserver|postgresql|duckdb|spark [--input NAME=PATH]
                               Print a recipe as one SQL query

Options for run:
  -o, --output FILE   Write the result here, not to standard output
  --report FILE       Write the report here, as JSON
  --bad-rows FILE     Write the rows that were set aside here
  --input NAME=PATH   Read this file in place of the named input's (repeatable)
  --memory SIZE       The memory budget, from 16MB to 3.5GB (default 1GB)
  --scratch DIR       Keep temporary files here
  --threads N         Use this many, up to 4 (default: one a core, for large files)
`;

export class UsageError extends Error {}

export function parse<T extends ParseArgsConfig>(config: T) {
  try {
    return parseArgs(config);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}
