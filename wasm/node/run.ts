import { readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Engine } from "../engine/engine.ts";
import {
  DEFAULT_MEMORY_BYTES,
  HostFailure,
  LEAST_MEMORY_BYTES,
  MOST_MEMORY_BYTES,
} from "../engine/host.ts";
import type { Input } from "../engine/recipe.ts";
import type { Report } from "../engine/report.ts";

import { destinationFor, isSameFile } from "./destination.ts";
import { atPath, InputFile, TemporaryFile } from "./files.ts";
import { useQuickStreams } from "./quick-streams.ts";
import { clearProgress, say, showCounts, showProgress } from "./terminal.ts";
import { parse, UsageError } from "./usage.ts";

function parseMemory(text: string): number {
  const [, number, unit] = /^(\d+(?:\.\d+)?) *([mg])i?b?$/i.exec(text) ?? [];
  const bytes = Number(number) * (unit?.toLowerCase() === "g" ? 2 ** 30 : 2 ** 20);
  if (!(bytes >= LEAST_MEMORY_BYTES && bytes <= MOST_MEMORY_BYTES)) {
    throw new UsageError(`--memory must be from 16MB to 3.5GB, not "${text}".`);
  }
  return Math.floor(bytes);
}

function parseOptions(args: string[]) {
  const { values, positionals } = parse({
    args,
    allowPositionals: true,
    options: {
      output: { type: "string", short: "o" },
      report: { type: "string" },
      "bad-rows": { type: "string" },
      input: { type: "string", multiple: true },
      memory: { type: "string" },
      scratch: { type: "string" },
    },
  });
  const [recipePath] = positionals;
  if (recipePath === undefined || positionals.length > 1) throw new UsageError("Name one recipe.");
  return {
    recipePath,
    output: values.output === "-" ? undefined : values.output,
    report: values.report,
    badRows: values["bad-rows"],
    replacements: values.input ?? [],
    memoryBytes: values.memory === undefined ? DEFAULT_MEMORY_BYTES : parseMemory(values.memory),
    scratchFolder: values.scratch ?? tmpdir(),
  };
}

type Options = ReturnType<typeof parseOptions>;

/** The recipe with --input applied, and each input's path. The core says what is wrong with it. */
function readRecipe({ recipePath, replacements }: Options) {
  const text = new TextDecoder().decode(atPath(recipePath, () => readFileSync(recipePath)));
  let recipe: { inputs: Input[] };
  let paths: string[];
  try {
    recipe = JSON.parse(text);
    paths = recipe.inputs.map((input) => resolve(dirname(recipePath), input.file));
  } catch {
    return { text, paths: [] };
  }
  for (const replacement of replacements) {
    const index = recipe.inputs.findIndex(({ name }) => replacement.startsWith(`${name}=`));
    const input = recipe.inputs[index];
    if (!input) {
      const names = recipe.inputs.map(({ name }) => name).join(", ");
      throw new UsageError(
        `--input takes NAME=PATH, not "${replacement}". The names are: ${names}.`,
      );
    }
    input.file = replacement.slice(input.name.length + 1);
    paths[index] = resolve(input.file);
  }
  return { text: replacements.length > 0 ? JSON.stringify(recipe) : text, paths };
}

function refuseOverwrites({ recipePath, output, report, badRows }: Options, inputs: string[]) {
  const taken = [recipePath, ...inputs];
  for (const path of [output, report, badRows]) {
    if (path === undefined) continue;
    if (taken.some((other) => isSameFile(path, other))) {
      throw new HostFailure(
        "output-is-input",
        `${path} is the recipe, one of its inputs or another output.`,
        "Write to another file.",
      );
    }
    taken.push(path);
  }
}

/** `riffle run`. Returns the exit status. */
export async function run(args: string[]): Promise<number> {
  const options = parseOptions(args);
  const { text, paths } = readRecipe(options);
  refuseOverwrites(options, paths);

  // Opened first, so that a bad path is found before the work and not after it.
  const open = (path?: string) => destinationFor(path, options.scratchFolder);
  const output = open(options.output);
  const badRows = options.badRows === undefined ? undefined : open(options.badRows);
  const reportFile = options.report === undefined ? undefined : open(options.report);

  useQuickStreams();
  const wasm = readFileSync(new URL("engine.wasm", import.meta.url));
  const engine = await Engine.load(new WebAssembly.Module(wasm));
  const job = engine.newJob({
    open: (input, file) => new InputFile(paths[input] ?? file),
    identify: (input) => paths[input] ?? "",
    hasCompanion: (input, suffix) =>
      Boolean(statSync(paths[input] + suffix, { throwIfNoEntry: false })?.size),
    newStorage: async () => new TemporaryFile(options.scratchFolder),
    sqliteWasm: async () => readFileSync(new URL("sqlite3.wasm", import.meta.url)),
    scratch: new TemporaryFile(options.scratchFolder),
    result: output.storage,
    memoryBytes: options.memoryBytes,
    breathe: () => setImmediate(),
  });

  const watcher = { onProgress: showProgress };
  let report: Report = await job.run(
    { recipe: text, place: options.recipePath, saveAs: options.output },
    watcher,
  );
  let finished = output;
  if (report.result && !report.result.isPlainCsv) {
    finished = open(options.output);
    report = await job.save(finished.storage, undefined, watcher);
  }
  if (report.result && badRows) report = await job.saveSetAside(badRows.storage, "", watcher);
  clearProgress();

  for (const notice of report.notices) say("notice", notice.message);
  if (report.error) say("error", report.error.message);
  reportFile?.storage.write(0, Buffer.from(`${JSON.stringify(report, null, 2)}\n`));
  if (report.result) {
    await badRows?.deliver();
    await finished.deliver();
  }
  await reportFile?.deliver();
  if (report.result) showCounts(report);
  return report.result ? 0 : 1;
}
