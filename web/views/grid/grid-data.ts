// The cells of a table of any size, fetched in tiles as they come into view.
import { signal } from "@preact/signals";
import type { Page } from "../../../wasm/engine/report.ts";

const TILE = { rows: 100, columns: 50 };
const NUMBER_OR_EMPTY = /^(-?\d[\d.,]*)?$/;
const ICON_WIDTH = 20;
const MOST_TILES = 64;
const WIDTH = { least: 84, most: 340, character: 7.4, wideExtra: 1.6, padding: 30 };

export interface GridColumn {
  name: string;
  isKey?: boolean;
  /** The side of a join that it comes from, in colour and in words. */
  side?: "left" | "right" | "both";
  note?: string | undefined;
  /** Whether rows with this tag lack the column, as against having it blank. */
  isAbsent?(tag: number): boolean;
}

export interface Cell {
  value: string;
  isAbsent: boolean;
}

type FetchPage = (
  firstRow: number,
  rows: number,
  firstColumn: number,
  columns: number,
) => Promise<Page>;

/** An estimate, since measuring every cell would be slow. Digits and capitals are the wide ones. */
function widthOf(text: string): number {
  const start = text.slice(0, WIDTH.most / WIDTH.character);
  const wide = start.replace(/[a-z .,]/g, "").length;
  const doubleWidth = start.replace(/[ -\u2e7f]/g, "").length;
  const width = (start.length + doubleWidth) * WIDTH.character + wide * WIDTH.wideExtra;
  return Math.round(Math.min(WIDTH.most, Math.max(WIDTH.least, width + WIDTH.padding)));
}

export class GridData {
  /** Why the last tile could not be read, if it could not. */
  readonly failure = signal<string | undefined>(undefined);
  /** The columns whose first rows hold only numbers, which line up on the right. */
  readonly numericColumns = new Set<number>();
  private readonly tiles = new Map<string, Page | undefined>();
  private readonly arrivals = signal(0);
  private readonly widths: number[];
  private readonly fittedColumns = new Set<number>();

  constructor(
    readonly columns: GridColumn[],
    readonly rowCount: number,
    readonly absentLabel: string,
    readonly fetchPage: FetchPage,
  ) {
    this.widths = columns.map(({ name, note = "", isKey }) =>
      Math.max(widthOf(name.toUpperCase()) + (isKey ? ICON_WIDTH : 0), widthOf(note)),
    );
  }

  /** Where each column starts, and where the last ends. Reading it follows arriving tiles. */
  get edges(): number[] {
    this.arrivals.value;
    const edges = [0];
    for (const width of this.widths) edges.push((edges.at(-1) ?? 0) + width);
    return edges;
  }

  /** Undefined until its tile arrives. */
  cell(row: number, column: number): Cell | undefined {
    const [firstRow, firstColumn] = [row - (row % TILE.rows), column - (column % TILE.columns)];
    const key = `${firstRow} ${firstColumn}`;
    if (!this.tiles.has(key)) this.load(key, firstRow, firstColumn);
    const tile = this.tiles.get(key);
    const value = tile?.rows[row - firstRow]?.[column - firstColumn];
    if (value === undefined) return undefined;
    return {
      value,
      isAbsent: this.columns[column]?.isAbsent?.(tile?.tags[row - firstRow] ?? -1) ?? false,
    };
  }

  private async load(key: string, firstRow: number, firstColumn: number): Promise<void> {
    const [oldest] = this.tiles.keys();
    if (oldest && this.tiles.size >= MOST_TILES) this.tiles.delete(oldest);
    this.tiles.set(key, undefined);
    try {
      const page = await this.fetchPage(firstRow, TILE.rows, firstColumn, TILE.columns);
      this.tiles.set(key, page);
      this.fit(page, firstColumn);
      this.arrivals.value++;
    } catch (error) {
      this.failure.value = error instanceof Error ? error.message : String(error);
    }
  }

  /** Columns take their width from the first rows seen, and then hold still. */
  private fit({ rows }: Page, firstColumn: number): void {
    if (this.fittedColumns.has(firstColumn)) return;
    this.fittedColumns.add(firstColumn);
    for (const at of rows[0]?.keys() ?? []) {
      const [column, values] = [firstColumn + at, rows.map((row) => row[at] ?? "")];
      const widths = values.map(widthOf);
      this.widths[column] = Math.max(this.widths[column] ?? 0, ...widths);
      if (values.every((value) => NUMBER_OR_EMPTY.test(value))) this.numericColumns.add(column);
    }
  }
}
