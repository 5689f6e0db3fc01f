import { Duplex } from "node:stream";
import * as zlib from "node:zlib";

// Node's own streams pass 16 kB at a time to its other threads, which then mostly wait. Packing
// at level 3 is quicker than the default, for a tenth more bytes.
const OPTIONS = { chunkSize: 1 << 20, level: 3 };

const streamClassOf = (makers: Record<string, (options: zlib.ZlibOptions) => Duplex>) =>
  class {
    constructor(format: string) {
      const make = makers[format];
      if (!make) throw new TypeError(`There is no format "${format}".`);
      Object.assign(this, Duplex.toWeb(make(OPTIONS)));
    }
  };

/** Puts quicker ones in the place of the compression streams that the zip library uses. */
export function useQuickStreams(): void {
  Object.assign(globalThis, {
    CompressionStream: streamClassOf({
      gzip: zlib.createGzip,
      "deflate-raw": zlib.createDeflateRaw,
    }),
    DecompressionStream: streamClassOf({
      gzip: zlib.createGunzip,
      "deflate-raw": zlib.createInflateRaw,
    }),
  });
}
