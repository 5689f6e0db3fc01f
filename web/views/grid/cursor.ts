// Moving through a grid by keyboard, and copying from it.
import { counted } from "../../../wasm/engine/wording.ts";
import { announce } from "../../state/announcements.ts";
import type { GridData } from "./grid-data.ts";

const MOST_COPIED_CELLS = 200_000;

export interface Position {
  row: number;
  column: number;
}

/** The selected cells lie between the two. */
export interface Cursor {
  anchor: Position;
  focus: Position;
}

export const clamped = ({ row, column }: Position, data: GridData): Position => ({
  row: Math.max(0, Math.min(row, data.rowCount - 1)),
  column: Math.max(0, Math.min(column, data.columns.length - 1)),
});

/** Where a key takes the focus, before clamping. Ctrl goes all the way, as in a spreadsheet. */
export function afterKey(
  event: KeyboardEvent,
  { row, column }: Position,
  pageRows: number,
): Position | undefined {
  const isFar = event.ctrlKey || event.metaKey;
  const step = isFar ? Infinity : 1;
  const moves: Record<string, [rows: number, columns: number]> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-pageRows, 0],
    PageDown: [pageRows, 0],
    Home: [isFar ? -Infinity : 0, -Infinity],
    End: [isFar ? Infinity : 0, Infinity],
  };
  const move = moves[event.key];
  return move && { row: row + move[0], column: column + move[1] };
}

export function rangeOf({ anchor, focus }: Cursor) {
  return {
    top: Math.min(anchor.row, focus.row),
    bottom: Math.max(anchor.row, focus.row),
    left: Math.min(anchor.column, focus.column),
    right: Math.max(anchor.column, focus.column),
  };
}

const forSpreadsheet = (value: string) =>
  /[\t\r\n"]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;

export async function copySelection(cursor: Cursor, data: GridData): Promise<void> {
  const { top, bottom, left, right } = rangeOf(cursor);
  const [rowCount, columnCount] = [bottom - top + 1, right - left + 1];
  const cellCount = rowCount * columnCount;
  let text = `Copied ${counted(cellCount, "cell")}.`;
  try {
    if (cellCount > MOST_COPIED_CELLS)
      throw new Error(`the limit is ${counted(MOST_COPIED_CELLS, "cell")}`);
    const { rows } = await data.fetchPage(top, rowCount, left, columnCount);
    const lines = rows.map((row) => (cellCount === 1 ? row : row.map(forSpreadsheet)).join("\t"));
    await navigator.clipboard.writeText(lines.join("\n"));
  } catch (error) {
    text = `Nothing was copied: ${error instanceof Error ? error.message : error}.`;
  }
  announce(text);
}
