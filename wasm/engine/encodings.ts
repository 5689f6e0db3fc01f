import type { Iconv } from "iconv-lite";
import { libraryMissing } from "./host.ts";

export interface Converted {
  bytes: Uint8Array;
  /** False if the chunk held something that cannot be converted. `bytes` then stops there. */
  isWhole: boolean;
}

/** The chunk may be in shared memory, which a TextDecoder refuses. */
export type Convert = (chunk: Uint8Array, isLast: boolean) => Converted;

const utf8 = new TextEncoder();
let iconv: Iconv | undefined;
let analyse: typeof import("chardet").analyse | undefined;

/** The WHATWG name, under which ISO-8859-1 is its superset, Windows-1252. */
function standardName(label: string): string | undefined {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

/** Call before `detectEncoding`. Most files are UTF-8, so it is not part of the first load. */
export async function loadDetector(): Promise<void> {
  ({ analyse } = await import("chardet"));
}

export function detectEncoding(sample: Uint8Array): string {
  if (!analyse) throw libraryMissing();
  // chardet gives 10 to any encoding that is merely possible.
  const label = analyse(sample).find(({ confidence }) => confidence > 10)?.name ?? "windows-1252";
  return standardName(label) ?? label;
}

export function decoderFor(encoding: string): Convert | undefined {
  if (!standardName(encoding)) return undefined;
  const decoder = new TextDecoder(encoding, { fatal: true });
  // Always as a stream: Node 20 otherwise reads Windows-1252 as Latin-1.
  const stream = { stream: true };
  return (view, isLast) => {
    const chunk = view.slice();
    try {
      const text = decoder.decode(chunk, stream) + (isLast ? decoder.decode() : "");
      return { bytes: utf8.encode(text), isWhole: true };
    } catch {
      const [before = ""] = new TextDecoder(encoding).decode(chunk, stream).split("\ufffd", 1);
      return { bytes: utf8.encode(before), isWhole: false };
    }
  };
}

/** Call before `encoderFor`. The code page tables are large, so they load only when needed. */
export async function loadEncoders(): Promise<void> {
  iconv ??= (await import("iconv-lite")).default;
}

export function encoderFor(encoding: string): Convert | undefined {
  const library = iconv;
  if (!library?.encodingExists(encoding)) return undefined;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return (chunk) => {
    // Returning true gives up, where the library would otherwise write "?".
    const bytes = library.encode(decoder.decode(chunk.slice()), encoding, {
      invalidCharHandler: () => true,
    });
    return { bytes: bytes ?? new Uint8Array(), isWhole: bytes !== null };
  };
}
