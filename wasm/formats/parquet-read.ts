import {
  type ColumnMetaData,
  type Compressors,
  type DecodedArray,
  parquetMetadataAsync,
  parquetSchema,
  type RowGroup,
  type SchemaTree,
} from "hyparquet";
import { assembleColumn } from "hyparquet/src/assemble.js";
import { parquetHeader, readColumn, readPage } from "hyparquet/src/column.js";
import { convert, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { getTreePath, isFlatColumn } from "hyparquet/src/schema.js";
import { compressors as codecs } from "hyparquet-compressors";
import { HostFailure } from "../engine/host.ts";
import { byteSize } from "../engine/wording.ts";
import { CellWriter, Tag } from "./cells.ts";
import { type LibraryContext, readRange } from "./library.ts";
import { writerFor } from "./parquet-values.ts";

/** Ordinary files need this much, however small the budget. */
const LEAST_LIMIT_BYTES = 2 ** 27;
const BYTES_PER_VALUE = 32;

// The dictionary of a column of NULLs is empty, which the LZ4 decoder cannot take.
const compressors: Compressors = {
  ...codecs,
  LZ4_RAW: (bytes, size) => (size > 0 && codecs.LZ4_RAW?.(bytes, size)) || new Uint8Array(),
};

const parsers = { ...DEFAULT_PARSERS, timestampFromNanoseconds: (nanos: bigint) => nanos };

/** The schema without its annotations, and with fields named by position, since names can repeat. */
function rawSchema({ element, children, count }: SchemaTree, path: string[] = []): SchemaTree {
  const { type, type_length, repetition_type } = element;
  return {
    count,
    path,
    element: { name: path.at(-1) ?? "", type, type_length, repetition_type },
    children: children.map((child, index) => rawSchema(child, [...path, String(index)])),
  };
}

const leavesOf = (node: SchemaTree): SchemaTree[] =>
  node.children.length > 0 ? node.children.flatMap(leavesOf) : [node];

const readerOf = (bytes: Uint8Array) => ({ view: new DataView(bytes.buffer), offset: 0 });

/** Reads one row group's columns, each some values at a time. */
class GroupReader {
  private readonly heldBytes = new Map<string, number>();
  private totalBytes = 0;
  private readonly chunks: Map<SchemaTree, ColumnMetaData | undefined>;

  constructor(
    private readonly group: RowGroup,
    private readonly schema: SchemaTree,
    private readonly context: LibraryContext,
  ) {
    this.chunks = new Map(leavesOf(schema).map((leaf, at) => [leaf, group.columns[at]?.meta_data]));
  }

  valuesOf(column: SchemaTree): Iterator<DecodedArray> {
    return isFlatColumn([this.schema, column]) ? this.pagesOf(column) : this.assembled(column);
  }

  private *pagesOf(leaf: SchemaTree) {
    const { start, end, decoder } = this.chunkOf(leaf);
    let dictionary: DecodedArray = [];
    for (let offset = start; offset < end; ) {
      const { header, size } = this.headerAt(offset);
      const { num_values = 0 } =
        header.data_page_header ??
        header.data_page_header_v2 ??
        header.dictionary_page_header ??
        {};
      const isDictionary = header.type === "DICTIONARY_PAGE";
      this.hold(`${leaf.path} ${isDictionary}`, header.uncompressed_page_size, num_values);
      const bytes = readRange(this.context.input, offset + size, header.compressed_page_size);
      offset += size + bytes.length;

      const { data = [] } = readPage(readerOf(bytes), header, decoder, dictionary, 0);
      if (isDictionary) dictionary = convert(data, decoder);
      else yield data;
    }
  }

  /** The library puts a nested column together only from all of its pages. */
  private *assembled(column: SchemaTree) {
    const rows = Number(this.group.num_rows);
    const leaves = leavesOf(column).map((leaf) => {
      const { start, end, decoder, chunk } = this.chunkOf(leaf);
      this.hold(`${leaf.path}`, Number(chunk.total_uncompressed_size), Number(chunk.num_values));
      const reader = readerOf(readRange(this.context.input, start, end - start));
      const pages = readColumn(
        reader,
        { groupStart: 0, selectStart: 0, selectEnd: rows, groupRows: rows },
        decoder,
      );
      if (pages.numRows !== rows) throw new Error("a column has other rows than its row group");
      return [leaf.path.join("."), pages] as const;
    });
    yield assembleColumn(column, new Map(leaves), parsers, 0, rows);
  }

  private chunkOf(leaf: SchemaTree) {
    const chunk = this.chunks.get(leaf);
    if (!chunk) throw new Error("a column is missing, or is encrypted");
    const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    const schemaPath = getTreePath(this.schema, leaf.path);
    const { type, codec } = chunk;
    const { element, path: pathInSchema } = leaf;
    const decoder = {
      pathInSchema,
      type,
      element,
      schemaPath,
      codec,
      compressors,
      parsers,
      utf8: false,
    };
    return { start, end: start + Number(chunk.total_compressed_size), decoder, chunk };
  }

  /** A header does not state its own size, and its statistics can hold long values. */
  private headerAt(offset: number) {
    const read = (size: number) => {
      const reader = readerOf(readRange(this.context.input, offset, size));
      const header = parquetHeader(reader);
      if (reader.offset >= reader.view.byteLength) throw new Error("a page's header breaks off");
      return { header, size: reader.offset };
    };
    try {
      return read(8 << 10);
    } catch {
      return read(16 << 20);
    }
  }

  private hold(what: string, unpackedBytes: number, values: number): void {
    const bytes = unpackedBytes + values * BYTES_PER_VALUE;
    this.totalBytes += bytes - (this.heldBytes.get(what) ?? 0);
    this.heldBytes.set(what, bytes);
    const limit = Math.max(LEAST_LIMIT_BYTES, this.context.memoryBytes);
    if (this.totalBytes <= limit) return;
    throw new HostFailure(
      "pages-too-large",
      `Reading it takes one page of each column at once, which is more than the limit of ${byteSize(limit)}.`,
      "Write it with smaller row groups, or raise the memory budget.",
    );
  }
}

export async function* readParquet(_: object, context: LibraryContext) {
  const { input } = context;
  const slice = (start: number, end = input.size) => readRange(input, start, end - start).buffer;
  const metadata = await parquetMetadataAsync(
    { byteLength: input.size, slice },
    { geoparquet: false },
  );
  const schema = parquetSchema(metadata);
  const raw = rawSchema(schema);
  const writers = schema.children.map((child) => ({
    name: child.element.name,
    ...writerFor(child),
  }));
  const cells = new CellWriter();
  cells.header(writers);

  for (const group of writers.length > 0 ? metadata.row_groups : []) {
    const reader = new GroupReader(group, raw, context);
    const columns = writers.map(({ write }, at) => ({
      write,
      pages: reader.valuesOf(raw.children[at] as SchemaTree),
      values: [] as DecodedArray,
      next: 0,
    }));
    for (let row = Number(group.num_rows); row > 0; row--) {
      for (const column of columns) {
        while (column.next === column.values.length) {
          column.values = column.pages.next().value ?? [undefined];
          column.next = 0;
        }
        column.write(column.values[column.next++], cells);
      }
      cells.mark(Tag.End);
      if (cells.isFull) yield cells.take();
    }
  }
  yield cells.take();
}
