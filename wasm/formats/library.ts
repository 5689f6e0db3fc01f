import { type Host, HostFailure, type Source } from "../engine/host.ts";

export interface LibraryContext extends Pick<Host, "memoryBytes" | "newStorage" | "sqliteWasm"> {
  input: Source;
}

/** Gives its output in pieces, each of which the core has copied before it asks for the next. */
export type LibraryFunction<Options> = (
  options: Options,
  context: LibraryContext,
) => AsyncGenerator<Uint8Array>;

/** About what one piece should hold, and what one read should take. */
export const PIECE_BYTES = 256 << 10;

/** Up to `size` bytes, as far as the input goes. */
export function readRange(input: Source, offset: number, size: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Math.max(0, Math.min(size, input.size - offset)));
  input.read(offset, bytes);
  return bytes;
}

export function damaged(cause: unknown): HostFailure {
  if (cause instanceof HostFailure) return cause;
  const detail = (cause instanceof Error ? cause.message : String(cause)).replace(/\.$/, "");
  return new HostFailure(
    "damaged-file",
    `The file is damaged or cut short (${detail}).`,
    "Save or copy it again.",
  );
}

/** Tables pack to a twentieth or so. A file that is made to fill the disk packs to a thousandth. */
export function refuseBomb(packedBytes: number, unpackedBytes: number): void {
  const [mostRatio, harmlessBytes] = [400, 64 * 2 ** 20];
  if (unpackedBytes <= Math.max(harmlessBytes, mostRatio * packedBytes)) return;
  throw new HostFailure(
    "absurd-compression",
    `It unpacks to more than ${mostRatio} times its size, which is the limit.`,
    "If you trust it, unpack it yourself, or save its rows as CSV.",
  );
}
