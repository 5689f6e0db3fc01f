import { configure, Reader, ZipReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { HostFailure, type Source } from "../engine/host.ts";
import { damaged, type LibraryContext, PIECE_BYTES, readRange, refuseBomb } from "./library.ts";

// A workbook has two entries open at once. Past `maxWorkers`, a preview and a run could each hold
// one and wait for the other.
configure({ useWebWorkers: false, maxWorkers: Number.MAX_SAFE_INTEGER, chunkSize: PIECE_BYTES });

class SourceReader extends Reader<Source> {
  constructor(
    private readonly source: Source,
    private readonly start = 0,
    end = source.size,
  ) {
    super(source);
    this.size = end - start;
  }

  override async readUint8Array(offset: number, length: number) {
    return readRange(this.source, this.start + offset, Math.min(length, this.size - offset));
  }
}

/** What `fill` writes, as it is written. */
async function* piecesOf(fill: (stream: WritableStream<Uint8Array>) => Promise<unknown>) {
  const room = new ByteLengthQueuingStrategy({ highWaterMark: 4 * PIECE_BYTES });
  let fail = (_: unknown) => {};
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>(
    {
      start(controller) {
        fail = (error) => controller.error(error);
      },
    },
    undefined,
    room,
  );
  const reader = readable.getReader();
  const filling = fill(writable);
  filling.catch(fail);
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    await filling;
  } finally {
    reader.cancel().catch(() => {});
  }
}

const entriesOf = (input: Source) => new ZipReader(new SourceReader(input)).getEntries();

/** The names of the entries, each ended by a zero byte. */
export async function* listZip(_: object, { input }: LibraryContext) {
  const entries = await entriesOf(input);
  if (entries.some(({ encrypted }) => encrypted)) {
    throw new HostFailure(
      "other-format",
      "The file is protected by a password.",
      "Save it again without one, as an Excel Workbook (.xlsx) or as CSV.",
    );
  }
  yield new TextEncoder().encode(entries.map(({ filename }) => `${filename}\0`).join(""));
}

export async function* unzip(options: { entry: number }, { input }: LibraryContext) {
  const entry = (await entriesOf(input))[options.entry];
  if (!entry || entry.directory) throw damaged("a part is missing");
  // The library stops an entry that grows past its stated size.
  refuseBomb(Math.min(entry.compressedSize, input.size), entry.uncompressedSize);
  yield* piecesOf((stream) => entry.getData(stream, { checkCrc32: true }));
}

interface Part {
  name: string;
  start: number;
  end: number;
}

export async function* zip({ parts }: { parts: Part[] }, { input }: LibraryContext) {
  yield* piecesOf(async (stream) => {
    // With no time of its own in it, the same rows always give the same file.
    const writer = new ZipWriter(stream, {
      lastModDate: new Date(1980, 0, 1),
      extendedTimestamp: false,
    });
    for (const { name, start, end } of parts) {
      await writer.add(name, new SourceReader(input, start, end));
    }
    await writer.close();
  });
}
