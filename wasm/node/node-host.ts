import { readFileSync, statSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Engine } from "../engine/engine.ts";
import type { Host, Storage } from "../engine/host.ts";
import { InputFile, TemporaryFile } from "./files.ts";
import { useQuickStreams } from "./quick-streams.ts";

const urlOf = (name: string) => new URL(name, import.meta.url);
const besideCommand = (name: string) => readFileSync(urlOf(name));

const compile = async (name: string) => new WebAssembly.Module(besideCommand(name));

export function loadEngine(threads = 1): Promise<Engine> {
  useQuickStreams();
  if (threads === 1) return Engine.load(compile("engine.wasm"));
  return Engine.loadThreaded(
    compile("threaded-engine.wasm"),
    urlOf("threaded-engine.js").href,
    threads,
  );
}

interface Room {
  memoryBytes: number;
  scratchFolder: string;
}

/** `paths` has one for each of the recipe's inputs. */
export const hostFor = (
  paths: string[],
  result: Storage,
  { memoryBytes, scratchFolder }: Room,
): Host => ({
  open: (input, file) => new InputFile(paths[input] ?? file),
  identify: (input) => paths[input] ?? "",
  hasCompanion: (input, suffix) =>
    Boolean(statSync(paths[input] + suffix, { throwIfNoEntry: false })?.size),
  newStorage: async () => new TemporaryFile(scratchFolder),
  sqliteWasm: async () => besideCommand("sqlite3.wasm"),
  scratch: new TemporaryFile(scratchFolder),
  result,
  memoryBytes,
  breathe: () => setImmediate(),
});
