import type { Engine, Shelves } from "../engine/engine.ts";
import { LazyFolder } from "./lazy-folder.ts";

/** Long enough for the run that follows a change of setting to take over. */
const LINGER_MILLISECONDS = 500;

/** Converted and sorted copies of files. They last as long as some job does, and then leave the disk. */
export class SharedShelves {
  private static current: SharedShelves | undefined;

  readonly folder = new LazyFolder();
  readonly shelves: Shelves;
  private users = 0;
  private timer?: ReturnType<typeof setTimeout>;

  private constructor(engine: Engine, memoryBytes: number) {
    this.shelves = engine.newShelves(this.folder.create(), memoryBytes);
  }

  static take(engine: Engine, memoryBytes: number): SharedShelves {
    SharedShelves.current ??= new SharedShelves(engine, memoryBytes);
    const shared = SharedShelves.current;
    clearTimeout(shared.timer);
    shared.users++;
    return shared;
  }

  release(): void {
    if (--this.users > 0) return;
    this.timer = setTimeout(() => {
      SharedShelves.current = undefined;
      this.shelves.delete();
      this.folder.remove().catch(() => {});
    }, LINGER_MILLISECONDS);
  }
}
