import type { Engine, Shelf } from "../engine/engine.ts";
import { LazyFolder } from "./lazy-folder.ts";

/** Long enough for the run that follows a change of setting to take over. */
const LINGER_MILLISECONDS = 500;

/** Converted and sorted copies of files. They last as long as some job does, and then leave the disk. */
export class SharedShelf {
  private static current: SharedShelf | undefined;

  readonly folder = new LazyFolder();
  readonly shelf: Shelf;
  private users = 0;
  private timer?: ReturnType<typeof setTimeout>;

  private constructor(engine: Engine, memoryBytes: number) {
    this.shelf = engine.newShelf(this.folder.create(), memoryBytes);
  }

  static take(engine: Engine, memoryBytes: number): SharedShelf {
    SharedShelf.current ??= new SharedShelf(engine, memoryBytes);
    const shared = SharedShelf.current;
    clearTimeout(shared.timer);
    shared.users++;
    return shared;
  }

  release(): void {
    if (--this.users > 0) return;
    this.timer = setTimeout(() => {
      SharedShelf.current = undefined;
      this.shelf.delete();
      this.folder.remove().catch(() => {});
    }, LINGER_MILLISECONDS);
  }
}
