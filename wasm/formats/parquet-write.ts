import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import { batchesOf, type CellReader, Tag } from "./cells.ts";
import type { LibraryContext } from "./library.ts";

type SchemaElement = ParquetWriter["schema"][number];

const MOST_GROUP_ROWS = 50_000;
const MOST_GROUP_BYTES = 8 << 20;

/** As core/formats/parquet/parquet.cpp describes it. */
interface Column {
  name: string;
  kind: keyof ReturnType<typeof typesFor>;
  precision: number;
  scale: number;
  secondDigits: number;
  isUtc: boolean;
}

function typesFor(column: Pick<Column, "precision" | "scale" | "secondDigits" | "isUtc">) {
  const { precision, scale, isUtc: isAdjustedToUTC } = column;
  const unit = column.secondDigits === 9 ? "NANOS" : "MICROS";
  return {
    text: { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } },
    json: { type: "BYTE_ARRAY", logical_type: { type: "JSON" } },
    binary: { type: "BYTE_ARRAY" },
    boolean: { type: "BOOLEAN" },
    integer: { type: "INT64" },
    float: { type: "DOUBLE" },
    decimal: {
      ...(precision > 18 ? { type: "FIXED_LEN_BYTE_ARRAY", type_length: 16 } : { type: "INT64" }),
      converted_type: "DECIMAL",
      logical_type: { type: "DECIMAL", precision, scale },
      precision,
      scale,
    },
    date: { type: "INT32", converted_type: "DATE", logical_type: { type: "DATE" } },
    time: { type: "INT64", logical_type: { type: "TIME", isAdjustedToUTC, unit } },
    timestamp: { type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC, unit } },
  } satisfies Record<string, Partial<SchemaElement>>;
}

function readValue(cells: CellReader, kind: Column["kind"]) {
  switch (cells.next()) {
    case Tag.Null:
      return null;
    case Tag.Double:
      return cells.double();
    case Tag.Decimal:
      return BigInt(String.fromCharCode(...cells.bytes()));
    case Tag.Integer:
      if (kind === "boolean") return cells.integer() === 1n;
      return kind === "date" || kind === "float" ? Number(cells.integer()) : cells.integer();
    default:
      return cells.bytes();
  }
}

export async function* writeParquet({ columns }: { columns: Column[] }, context: LibraryContext) {
  const fields = columns.map(
    (column): SchemaElement => ({
      name: column.name,
      repetition_type: "OPTIONAL",
      ...typesFor(column)[column.kind],
    }),
  );
  const out = new ByteWriter();
  const schema = [{ name: "schema", num_children: fields.length }, ...fields];
  const writer = new ParquetWriter({ writer: out, schema, statistics: false });
  const take = () => {
    const bytes = out.getBytes();
    out.index = 0;
    return bytes;
  };

  // Values as JavaScript objects take about ten times their bytes.
  const mostBytes = Math.min(MOST_GROUP_BYTES, context.memoryBytes / 16);
  const columnData = columns.map(({ name, kind }) => ({ name, kind, data: [] as unknown[] }));
  let [rows, bytes] = [0, 0];
  const writeGroup = () => {
    writer.write({ columnData, rowGroupSize: rows });
    for (const column of columnData) column.data = [];
    [rows, bytes] = [0, 0];
  };
  for (const cells of batchesOf(context.input)) {
    for (; !cells.atEnd; rows++) {
      for (const { kind, data } of columnData) data.push(readValue(cells, kind));
    }
    bytes += cells.batch.length;
    if (rows >= MOST_GROUP_ROWS || bytes >= mostBytes) writeGroup();
    yield take();
  }
  if (rows > 0) writeGroup();
  // Only now, or the library would have encoded the text as JSON a second time.
  for (const field of fields)
    if (field.logical_type?.type === "JSON") field.converted_type = "JSON";
  writer.finish();
  yield take();
}
