const WORD_BYTES = 8;
const STAGED_BYTES = 64 << 10;
const stage = new Uint8Array(STAGED_BYTES + WORD_BYTES);

/**
 * `into.set(from)`, for the engine's memory. When threads share that, Chromium copies a byte at a
 * time, ten times as slowly, unless both arrays start at the same place in a word.
 */
export function copyBytes(from: Uint8Array, into: Uint8Array): void {
  const start = into.byteOffset % WORD_BYTES;
  if (into.buffer instanceof ArrayBuffer || from.byteOffset % WORD_BYTES === start) {
    into.set(from);
    return;
  }
  for (let done = 0; done < from.length; done += STAGED_BYTES) {
    const piece = from.subarray(done, done + STAGED_BYTES);
    stage.set(piece, start);
    into.set(stage.subarray(start, start + piece.length), done);
  }
}
