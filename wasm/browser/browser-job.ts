import type { Engine, Job, Watcher } from "../engine/engine.ts";
import { HostFailure, type InputFiles, type Source } from "../engine/host.ts";
import type { Page, Report } from "../engine/report.ts";
import type { RunRequest } from "../engine/request.ts";
import type { Files, Saved } from "./api.ts";
import { blobFolder } from "./blob-folder.ts";
import { BlobSource } from "./blob-source.ts";
import { openOpfsFolder } from "./opfs-folder.ts";
import { ReadAhead } from "./read-ahead.ts";
import type { BrowserStorage, Folder } from "./storage.ts";

export function inputFiles(
  files: Files,
  open = (file: Blob): Source => new BlobSource(file),
): InputFiles {
  return {
    open(input) {
      const file = files[input];
      if (file) return open(file);
      throw new HostFailure(
        "missing-file",
        "This file has not been added.",
        "Add it, or another in its place.",
      );
    },
  };
}

// Unlike a timer, a message is neither delayed nor throttled in a background tab.
const channel = new MessageChannel();
function breathe(): Promise<void> {
  return new Promise((resolve) => {
    channel.port1.addEventListener("message", () => resolve(), { once: true });
    channel.port1.start();
    channel.port2.postMessage(undefined);
  });
}

async function openFolder() {
  const withFiles = async (folder: Folder) => {
    const [scratch, result] = await Promise.all([folder.create(), folder.create()]);
    return { folder, scratch, result };
  };
  return openOpfsFolder()
    .then(withFiles)
    .catch(() => withFiles(blobFolder));
}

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
  ) {}

  static async open(engine: Engine, files: Files, memoryBytes: number): Promise<BrowserJob> {
    const { folder, scratch, result } = await openFolder();
    const readAhead = new ReadAhead(files.length, memoryBytes);
    const job = engine.newJob({
      ...inputFiles(files, (file) => readAhead.open(file)),
      scratch,
      result,
      memoryBytes,
      breathe,
      readAhead: () => readAhead.fill(),
    });
    return new BrowserJob(job, folder, result, readAhead);
  }

  async run(request: RunRequest, watcher: Watcher): Promise<Report> {
    const report = await this.job.run(request, watcher).finally(() => this.readAhead.close());
    this.isPlainCsv = report.result?.isPlainCsv ?? false;
    return report;
  }

  page(...range: Parameters<Job["page"]>): Page {
    return this.job.page(...range);
  }

  async saveResult(guardsFormulas: boolean, watcher: Watcher): Promise<Saved> {
    if (this.isPlainCsv && !guardsFormulas) {
      this.plainCsv ??= this.result.seal();
      return this.handOut(await this.plainCsv);
    }
    return this.saveWith((file) => this.job.save(file, guardsFormulas, watcher));
  }

  saveSetAside(input: string, watcher: Watcher): Promise<Saved> {
    return this.saveWith((file) => this.job.saveSetAside(file, input, watcher));
  }

  /** Resolves once the files are gone, unless a download may still be reading one. */
  async dispose(): Promise<void> {
    try {
      this.job.dispose();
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
