/** The writes to a file, each kept whole. One replaces any other that started at its offset. */
export class Pieces<Content> {
  /** By offset. */
  readonly all: { start: number; content: Content }[] = [];

  put(start: number, content: Content): void {
    const index = this.indexAt(start);
    if (this.all[index]?.start === start) this.all[index] = { start, content };
    else this.all.splice(index + 1, 0, { start, content });
  }

  /** Those that hold some of this range. */
  within(offset: number, length: number) {
    return this.all.slice(this.indexAt(offset), this.indexAt(offset + length - 1) + 1);
  }

  /** The last piece that starts at or before the offset, or -1. */
  private indexAt(offset: number): number {
    let [low, high] = [0, this.all.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.all[middle]?.start ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }
}
