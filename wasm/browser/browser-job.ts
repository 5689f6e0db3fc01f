import type { Engine, Job, Watcher } from "../engine/engine.ts";
import type { Output } from "../engine/recipe.ts";
import type { Page, Report } from "../engine/report.ts";
import type { RunRequest } from "../engine/request.ts";
import type { Files, Saved } from "./api.ts";
import { breathe, inputFiles, sqliteWasm } from "./browser-host.ts";
import { openFolderWithFiles } from "./folders.ts";
import { ReadAhead } from "./read-ahead.ts";
import { SharedShelf } from "./shared-shelf.ts";
import type { BrowserStorage, Folder } from "./storage.ts";

/** A run, with the temporary files that hold its result. */
export class BrowserJob {
  private isPlainCsv = false;
  private plainCsv?: Promise<Blob>;
  private neededUntil = 0;

  private constructor(
    private readonly job: Job,
    private readonly folder: Folder,
    private readonly result: BrowserStorage,
    private readonly readAhead: ReadAhead,
    private readonly shared: SharedShelf,
  ) {}

  static async open(engine: Engine, files: Files, memoryBytes: number): Promise<BrowserJob> {
    const { folder, files: temporary } = await openFolderWithFiles(2);
    const [scratch, result] = temporary as [BrowserStorage, BrowserStorage];
    const shared = SharedShelf.take(engine, memoryBytes);
    const readAhead = new ReadAhead(files.length, memoryBytes);
    const job = engine.newJob(
      {
        ...inputFiles(files, (file) => readAhead.open(file)),
        scratch,
        result,
        memoryBytes,
        breathe,
        newStorage: () => folder.create(),
        sqliteWasm,
        async catchUp() {
          await readAhead.fill();
          await shared.storage.settle();
        },
      },
      shared.shelf,
    );
    return new BrowserJob(job, folder, result, readAhead, shared);
  }

  async run(request: RunRequest, watcher: Watcher): Promise<Report> {
    const report = await this.job.run(request, watcher).finally(() => this.readAhead.close());
    this.isPlainCsv = report.result?.isPlainCsv ?? false;
    return report;
  }

  page(...range: Parameters<Job["page"]>): Page {
    return this.job.page(...range);
  }

  async saveResult(output: Output | undefined, watcher: Watcher): Promise<Saved> {
    if (this.isPlainCsv && !output) {
      this.plainCsv ??= this.result.seal();
      return this.handOut(await this.plainCsv);
    }
    return this.saveWith((file) => this.job.save(file, output, watcher));
  }

  saveSetAside(input: string, watcher: Watcher): Promise<Saved> {
    return this.saveWith((file) => this.job.saveSetAside(file, input, watcher));
  }

  /** Resolves once the files are gone, unless a download may still be reading one. */
  async dispose(): Promise<void> {
    try {
      this.job.dispose();
      this.readAhead.close();
      this.shared.release();
    } finally {
      const wait = this.neededUntil - Date.now();
      if (wait > 0) setTimeout(() => this.folder.remove(), wait);
      else await this.folder.remove();
    }
  }

  private async saveWith(write: (file: BrowserStorage) => Promise<Report>): Promise<Saved> {
    const file = await this.folder.create();
    let isWhole = false;
    try {
      const report = await write(file);
      isWhole = !report.error;
      return isWhole ? this.handOut(await file.seal()) : { report };
    } finally {
      if (!isWhole) file.clear();
    }
  }

  /** Browsers do not say when a download ends, so its file is kept as long as a slow disk takes. */
  private handOut(blob: Blob): Saved {
    const slowBytesPerMillisecond = 10_000;
    this.neededUntil = Math.max(
      this.neededUntil,
      Date.now() + 30_000 + blob.size / slowBytesPerMillisecond,
    );
    return { blob };
  }
}
