import type { Files } from "../../wasm/browser/api.ts";

const ids = new WeakMap<Blob, number>();
let lastId = 0;

/** The same file always gets the same number, by which the worker finds its converted copy. */
export function numbered(blobs: (Blob | undefined)[]): Files {
  return blobs.map((blob) => {
    if (!blob) return undefined;
    const id = ids.get(blob) ?? ++lastId;
    ids.set(blob, id);
    return { id, blob };
  });
}
