import { existsSync, statSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";

import {
  DEFAULT_MEMORY_BYTES,
  HostFailure,
  LEAST_MEMORY_BYTES,
  MOST_MEMORY_BYTES,
} from "../engine/host.ts";

import type { Report } from "../engine/report.ts";

import { destinationFor, isSameFile } from "./destination.ts";
import { hostFor, loadEngine } from "./node-host.ts";
import { readRecipe } from "./recipe-file.ts";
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

function parseThreads(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new UsageError(`--threads must be 1 or more, not "${text}".`);
  return Number(text);
}

/** Starting a thread takes as long as a small run. */
function threadsFor(paths: string[]): number {
  const bytes = paths.filter(existsSync).reduce((sum, path) => sum + statSync(path).size, 0);
  return bytes > 16e6 ? availableParallelism() : 1;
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
      threads: { type: "string" },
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
    threads: values.threads === undefined ? undefined : parseThreads(values.threads),
  };
}

type Options = ReturnType<typeof parseOptions>;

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
  const { text, paths } = readRecipe(options.recipePath, options.replacements);
  refuseOverwrites(options, paths);

  // Opened first, so that a bad path is found before the work and not after it.
  const open = (path?: string) => destinationFor(path, options.scratchFolder);
  const output = open(options.output);
  const badRows = options.badRows === undefined ? undefined : open(options.badRows);
  const reportFile = options.report === undefined ? undefined : open(options.report);

  const engine = await loadEngine(options.threads ?? threadsFor(paths));
  const job = engine.newJob(hostFor(paths, output.storage, options));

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
