// The browser's own DecompressionStream refuses gzip files that were joined end to end.
import { Inflate } from "pako";
import { damaged, type LibraryContext, PIECE_BYTES, readRange, refuseBomb } from "./library.ts";

/** Even at gzip's best ratio, this much unpacks to no more than a small budget can hold. */
const STEP_BYTES = 8 << 10;

export async function* gunzip(_: object, { input }: LibraryContext) {
  const pieces: Uint8Array[] = [];
  let inflate: Inflate | undefined;
  let unpackedBytes = 0;
  for (let offset = 0; offset < input.size; offset += PIECE_BYTES) {
    const packed = readRange(input, offset, PIECE_BYTES);
    for (let at = 0; at < packed.length; at += STEP_BYTES) {
      const step = packed.subarray(at, at + STEP_BYTES);
      if (!inflate || inflate.ended) {
        // Tape archivers pad a file with zeros.
        if (step.every((byte) => byte === 0)) continue;
        inflate = new Inflate({ chunkSize: PIECE_BYTES });
        inflate.onData = (piece) => pieces.push(piece);
      }
      if (!inflate.push(step)) throw damaged(inflate.msg);
      for (const piece of pieces.splice(0)) {
        unpackedBytes += piece.length;
        refuseBomb(offset + at + step.length, unpackedBytes);
        yield piece;
      }
    }
  }
  if (!inflate?.ended) throw damaged("the gzip data breaks off");
}
