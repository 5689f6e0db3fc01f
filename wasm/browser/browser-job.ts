import type { Engine, Job, Watcher } from "../engine/engine.ts";
import type { Output } from "../engine/recipe.ts";
import type { Page, Report } from "../engine/report.ts";
import type { RunRequest } from "../engine/request.ts";
import type { Files, Saved } from "./api.ts";
import { BrowserHost } from "./browser-host.ts";
import { SharedShelves } from "./shared-shelves.ts";
import type { BrowserStorage } from "./storage.ts";

/** A run, with the temporary files that hold its result. */
export class BrowserJob {
  private isPlainCsv = false;
  private plainCsv?: Promise<Blob>;
  private neededUntil = 0;

  private readonly shared: SharedShelves;
  private readonly host: BrowserHost;
  private readonly job: Job;

  constructor(
    engine: Engine,
    private readonly request: RunRequest,
    files: Files,
    memoryBytes: number,
  ) {
    const inputBytes = files.reduce((sum, file) => sum + (file?.blob.size ?? 0), 0);
    this.shared = SharedShelves.take(engine, memoryBytes);
    this.host = new BrowserHost(
      files,
      memoryBytes,
      this.shared.folder,
      request.plansOnly ? 0 : inputBytes,
    );
    this.job = engine.newJob(this.host, this.shared.shelves);
  }

  async run(watcher: Watcher): Promise<Report> {
    const report = await this.host.readAhead.during(() => this.job.run(this.request, watcher));
    this.isPlainCsv = report.result?.isPlainCsv ?? false;
    return report;
  }

  page(...range: Parameters<Job["page"]>): Page {
    return this.job.page(...range);
  }

  async saveResult(output: Output | undefined, watcher: Watcher): Promise<Saved> {
    if (this.isPlainCsv && !output) {
      this.plainCsv ??= this.host.result.seal();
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
      this.shared.release();
    } finally {
      const wait = this.neededUntil - Date.now();
      if (wait > 0) setTimeout(() => this.host.folder.remove(), wait);
      else await this.host.folder.remove();
    }
  }

  private async saveWith(write: (file: BrowserStorage) => Promise<Report>): Promise<Saved> {
    const file = this.host.folder.create();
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
