import type { Job as CoreJob, Crew, MainModule, Shelves } from "../../build/wasm/engine.mjs";
import { bridgeHost, bridgeStorage } from "./bridge.ts";
import { copyBytes } from "./copy-bytes.ts";
import { loadDetector, loadEncoders } from "./encodings.ts";
import { DEFAULT_MEMORY_BYTES, type Host, type Storage } from "./host.ts";
import { LibraryCalls } from "./library-calls.ts";
import type { Dialect, Input, Operation, Output, Recipe } from "./recipe.ts";
import type {
  Diagnostic,
  PackageImport,
  Page,
  Preview,
  Progress,
  ProposedStep,
  Report,
  SqlAnswer,
  Trace,
} from "./report.ts";
import type { RunRequest } from "./request.ts";

export type { Shelves };

const SLICE_MILLISECONDS = 25;
const CATCH_UP_MILLISECONDS = 1;
/** Drawing progress more often takes a share of a small machine. */
const PROGRESS_MILLISECONDS = 200;

export interface Watcher {
  /** Aborting makes the work reject with the signal's reason, within a slice. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** One run and its result. Faults of the user's files or recipe come back in the report. */
export class Job {
  constructor(
    private readonly core: CoreJob,
    private readonly host: Host,
    private readonly calls: LibraryCalls,
    private readonly wants: { detector: boolean },
  ) {}

  async run(request: RunRequest, watcher: Watcher = {}): Promise<Report> {
    const { recipe, place = "the recipe", saveAs = "", plansOnly = false } = request;
    if (/"encoding"\s*:\s*"(?!utf-8)/.test(recipe)) await loadEncoders();
    return this.perform(() => this.core.begin(recipe, place, saveAs, plansOnly), watcher);
  }

  async preview(input: Input): Promise<Preview> {
    const { error } = await this.perform(() => this.core.beginPreview(JSON.stringify([input])));
    return error ? { rows: [], error } : JSON.parse(this.core.answer());
  }

  async propose(inputs: Input[], operation?: Operation): Promise<ProposedStep[]> {
    const { error } = await this.perform(() =>
      this.core.beginProposal(JSON.stringify(inputs), operation ?? ""),
    );
    return error ? [] : JSON.parse(this.core.answer());
  }

  async trace(recipe: Recipe, isUnchecked: boolean): Promise<Trace | { error: Diagnostic }> {
    const { error } = await this.perform(() =>
      this.core.beginTrace(JSON.stringify(recipe), isUnchecked),
    );
    return error ? { error } : JSON.parse(this.core.answer());
  }

  /** The package is the host's first file. `flow` names the part of it that is wanted. */
  async importPackage(place: string, flow = ""): Promise<PackageImport> {
    const { error } = await this.perform(() => this.core.beginImport(place, flow));
    return error
      ? { recipe: "", chosen: "", choices: [], notices: [], error }
      : JSON.parse(this.core.answer());
  }

  async toSql({ recipe, place = "the recipe" }: RunRequest, dialect: Dialect): Promise<SqlAnswer> {
    const { error } = await this.perform(() => this.core.beginSql(recipe, place, dialect));
    return error ? { sql: "", error } : { sql: this.core.answer() };
  }

  /** Writes the result as `output`, or else the recipe, asks. Plain CSV is already in `host.result`. */
  save(into: Storage, output: Output | undefined, watcher: Watcher = {}): Promise<Report> {
    return this.perform(
      () => this.core.beginSaving(bridgeStorage(into), output ? JSON.stringify({ output }) : ""),
      watcher,
    );
  }

  /** Writes the rows that one input, or else every input, set aside. */
  saveSetAside(into: Storage, input = "", watcher: Watcher = {}): Promise<Report> {
    return this.perform(() => this.core.beginSavingSetAside(bridgeStorage(into), input), watcher);
  }

  page(firstRow: number, rowCount: number, firstColumn: number, columnCount: number): Page {
    const page: Page & Pick<Report, "error"> = JSON.parse(
      this.core.page(firstRow, rowCount, firstColumn, columnCount),
    );
    if (page.error) throw new Error(page.error.message);
    return page;
  }

  dispose(): void {
    this.core.delete();
  }

  /** The core cannot wait for the encoding detector to load, so work that wants it starts over. */
  private async perform(begin: () => void, watcher: Watcher = {}): Promise<Report> {
    begin();
    const report = await this.finish(watcher);
    if (!this.wants.detector) return report;
    this.wants.detector = false;
    // If it cannot be loaded, the work fails again and says so.
    await loadDetector().catch(() => {});
    begin();
    return this.finish(watcher);
  }

  private async finish({ signal, onProgress }: Watcher): Promise<Report> {
    const started = performance.now();
    let [sliceStarted, lastProgress] = [started, started];
    while (!this.core.advance(CATCH_UP_MILLISECONDS)) {
      await this.calls.awaited;
      await this.host.catchUp?.();
      const now = performance.now();
      if (now - sliceStarted < SLICE_MILLISECONDS) continue;
      sliceStarted = now;
      if (now - lastProgress >= PROGRESS_MILLISECONDS) {
        lastProgress = now;
        // Long work should not have to start over for want of it.
        loadDetector().catch(() => {});
        onProgress?.(withTimeLeft(JSON.parse(this.core.progress()), now - started));
      }
      await this.host.breathe();
      if (signal?.aborted) this.core.abandon();
      signal?.throwIfAborted();
    }
    return JSON.parse(this.core.report());
  }
}

function withTimeLeft(progress: Progress, elapsed: number): Progress {
  const { fraction } = progress;
  const isTooEarlyToTell = elapsed < 1000 || fraction < 0.01;
  if (isTooEarlyToTell) return progress;
  return { ...progress, secondsLeft: ((elapsed / 1000) * (1 - fraction)) / fraction };
}

const unused = () => {
  throw new Error("no file is needed");
};
const noStorage: Storage = { read: unused, write: unused, clear: unused };

const HOST_WITHOUT_FILES: Host = {
  ...{
    open: unused,
    identify: unused,
    hasCompanion: unused,
    newStorage: unused,
    sqliteWasm: unused,
  },
  scratch: noStorage,
  result: noStorage,
  memoryBytes: DEFAULT_MEMORY_BYTES,
  breathe: async () => {},
};

/** More would only wait for the thread that reads and writes. */
const MOST_THREADS = 4;

type Glue = { default(options: unknown): Promise<MainModule> };

/** The C++ core. It runs on the calling thread, so a page keeps it in a worker. */
export class Engine {
  private readonly crew: Crew;

  private constructor(
    private readonly core: MainModule,
    private readonly memory: WebAssembly.Memory,
    threads: number,
  ) {
    this.crew = new core.Crew(threads - 1);
  }

  static load(compiled: Promise<WebAssembly.Module>): Promise<Engine> {
    return Engine.start(compiled, import("../../build/wasm/engine.mjs"), 1);
  }

  /** `script` is the URL of that build's JavaScript, which each of its threads loads too. */
  static loadThreaded(compiled: Promise<WebAssembly.Module>, script: string, threads: number) {
    // The page's copy has a new name. Node's has not, and could not be named by a string.
    const options = script.startsWith("file:") ? {} : { mainScriptUrlOrBlob: script };
    return Engine.start(
      compiled,
      import(/* @vite-ignore */ script),
      Math.min(threads, MOST_THREADS),
      options,
    );
  }

  private static async start(
    compiled: Promise<WebAssembly.Module>,
    glue: Promise<Glue>,
    threads: number,
    options = {},
  ) {
    const [module, { default: createCore }] = await Promise.all([compiled, glue]);
    let memory: unknown;
    const core = await createCore({
      ...options,
      copyBytes,
      instantiateWasm(
        imports: WebAssembly.Imports,
        done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
      ) {
        const instance = new WebAssembly.Instance(module, imports);
        memory = [instance.exports, ...Object.values(imports)]
          .flatMap(Object.values)
          .find((part) => part instanceof WebAssembly.Memory);
        done(instance, module);
      },
    });
    return new Engine(core, memory as WebAssembly.Memory, threads);
  }

  /** WebAssembly memory never shrinks, so this is also its peak. */
  get memoryBytes(): number {
    return this.memory.buffer.byteLength;
  }

  /** Has `ask` use a job that lives no longer than that. */
  withJob<T>(host: Host, ask: (job: Job) => Promise<T>): Promise<T> {
    const job = this.newJob(host);
    return ask(job).finally(() => job.dispose());
  }

  /** What is wrong with the recipe itself, whatever its files hold. */
  async check(request: RunRequest): Promise<Diagnostic | undefined> {
    const { error } = await this.withJob(HOST_WITHOUT_FILES, (job) =>
      job.run({ ...request, plansOnly: true }),
    );
    return error?.code === "bad-recipe" ? error : undefined;
  }

  /** Keeps converted and sorted copies of files from one job to the next. Delete them after their last job. */
  newShelves(storage: Storage, memoryBytes: number): Shelves {
    return new this.core.Shelves(bridgeStorage(storage), memoryBytes);
  }

  newJob(host: Host, shelves?: Shelves): Job {
    const calls = new LibraryCalls(host, this.core.readLibraryInput);
    const { callLibrary } = calls;
    const bridge = { ...bridgeHost(host), callLibrary, shelves, crew: this.crew };
    return new Job(new this.core.Job(bridge), host, calls, bridge.wants);
  }
}
