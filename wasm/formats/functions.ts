// What the core can ask of format libraries (see core/base/libraries.hpp). Each library loads at
// its first use.
import type { LibraryFunction } from "./library.ts";

// The core writes each function's options, so they need no checking here.
export const FUNCTIONS: Record<string, () => Promise<LibraryFunction<never>>> = {
  gunzip: async () => (await import("./gzip.ts")).gunzip,
  listZip: async () => (await import("./zip.ts")).listZip,
  unzip: async () => (await import("./zip.ts")).unzip,
  zip: async () => (await import("./zip.ts")).zip,
  querySqlite: async () => (await import("./sqlite.ts")).querySqlite,
  writeSqlite: async () => (await import("./sqlite.ts")).writeSqlite,
  readParquet: async () => (await import("./parquet-read.ts")).readParquet,
  writeParquet: async () => (await import("./parquet-write.ts")).writeParquet,
};
