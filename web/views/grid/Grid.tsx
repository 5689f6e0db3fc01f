// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot scroll 50 million rows.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus, and names its cell.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys for all its cells.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { grouped } from "../../../wasm/engine/wording.ts";
import { Icon } from "../controls/Icon.tsx";
import { CellText } from "./CellText.tsx";
import { afterKey, type Cursor, clamped, copySelection, type Position, rangeOf } from "./cursor.ts";
import type { GridColumn, GridData } from "./grid-data.ts";
import { useViewport } from "./useViewport.ts";
import "./grid.css";

const ORIGIN = { row: 0, column: 0 };
const ACTIVE_CELL_ID = "active-cell";

const between = (first: number, end: number) =>
  Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);

function GoToRow({ onRow }: { onRow(row: number): void }) {
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
    const digits = event.currentTarget.value.replace(/\D/g, "");
    if (event.key === "Enter" && digits) onRow(Number(digits) - 1);
  };
  return (
    <input
      type="text"
      class="go-to-row"
      inputMode="numeric"
      aria-label="Go to row"
      placeholder="Go to row"
      onKeyDown={onKeyDown}
    />
  );
}

function HeaderText({ column }: { column: GridColumn }) {
  return (
    <>
      <strong>
        {column.isKey && <Icon name="key" />}
        {column.name}
        {column.isKey && <span class="visually-hidden"> (key)</span>}
      </strong>
      {column.note && <small>{column.note}</small>}
    </>
  );
}

interface Props {
  data: GridData;
  title: string;
  detail: string;
  isStale?: boolean;
  actions?: ComponentChildren;
}

export function Grid({ data, title, detail, isStale, actions }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const view = useViewport(scroller, data.rowCount);
  const [wanted, setCursor] = useState<Cursor>({ anchor: ORIGIN, focus: ORIGIN });
  const cursor = { anchor: clamped(wanted.anchor, data), focus: clamped(wanted.focus, data) };
  const selected = rangeOf(cursor);

  const { edges } = data;
  const edge = (column: number) => edges[column] ?? 0;
  const gutter = 22 + 8 * grouped(data.rowCount).length;
  const rows = between(view.firstRow, Math.min(data.rowCount, view.firstRow + view.wholeRows + 1));
  const columns = between(0, data.columns.length).filter(
    (column) => edge(column + 1) > view.left && edge(column) < view.left + view.width,
  );
  const boxOf = (column: number) => ({
    left: `${gutter + edge(column)}px`,
    width: `${edge(column + 1) - edge(column)}px`,
  });

  function moveTo(position: Position, isExtending = false) {
    const focus = clamped(position, data);
    setCursor({ anchor: isExtending ? cursor.anchor : focus, focus });
    view.scrollToRow(Math.min(focus.row, Math.max(view.firstRow, focus.row - view.wholeRows + 1)));
    const leastLeft = gutter + edge(focus.column + 1) - view.width;
    scroller.current?.scrollTo({
      left: Math.min(edge(focus.column), Math.max(view.left, leastLeft)),
    });
    scroller.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const command = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : undefined;
    const next = afterKey(event, cursor.focus, view.wholeRows);
    if (next) moveTo(next, event.shiftKey);
    else if (command === "c") copySelection(cursor, data);
    else if (command === "a")
      setCursor({ anchor: { row: Infinity, column: Infinity }, focus: ORIGIN });
    else return;
    event.preventDefault();
  }

  const cellAt = (row: number, column: number) => {
    const cell = data.cell(row, column);
    const isActive = row === cursor.focus.row && column === cursor.focus.column;
    const kind = cell?.isAbsent
      ? "absent"
      : data.numericColumns.has(column)
        ? "numeric"
        : undefined;
    return (
      <div
        key={column}
        role="gridcell"
        id={isActive ? ACTIVE_CELL_ID : undefined}
        class={kind}
        style={boxOf(column)}
        title={cell && cell.value.length > 30 ? cell.value.slice(0, 1000) : undefined}
        aria-colindex={column + 2}
        aria-selected={
          row >= selected.top &&
          row <= selected.bottom &&
          column >= selected.left &&
          column <= selected.right
        }
        onClick={(event) => moveTo({ row, column }, event.shiftKey)}
      >
        {cell?.isAbsent
          ? data.absentLabel
          : cell && <CellText value={cell.value} isKey={data.columns[column]?.isKey} />}
      </div>
    );
  };

  const isActiveInView = rows.includes(cursor.focus.row) && columns.includes(cursor.focus.column);
  return (
    <div class="rows">
      <div class="row rows-bar">
        <div role="status">
          <h2>{title}</h2> <span class="muted">{detail}</span> {!isStale && data.failure.value}
        </div>
        {actions}
        <GoToRow onRow={(row) => moveTo({ row, column: cursor.focus.column })} />
      </div>
      <div
        ref={scroller}
        class={isStale ? "grid stale" : "grid"}
        role="grid"
        tabIndex={0}
        inert={isStale}
        aria-label={title}
        aria-multiselectable
        aria-readonly
        aria-rowcount={data.rowCount + 1}
        aria-colcount={data.columns.length + 1}
        aria-activedescendant={isActiveInView ? ACTIVE_CELL_ID : undefined}
        onScroll={view.onScroll}
        onWheel={view.onWheel}
        onKeyDown={onKeyDown}
      >
        <div
          role="presentation"
          style={{
            width: `${gutter + edge(data.columns.length)}px`,
            height: `${view.height + view.scrollRange}px`,
          }}
        >
          <div role="rowgroup" style={{ height: `${view.height}px` }}>
            <div role="row" class="head" aria-rowindex={1}>
              <div
                role="columnheader"
                class="gutter"
                style={{ width: `${gutter}px` }}
                aria-colindex={1}
              >
                <span class="visually-hidden">Row</span>
              </div>
              {columns.map((column) => (
                <div
                  key={column}
                  role="columnheader"
                  style={boxOf(column)}
                  data-side={data.columns[column]?.side}
                  title={data.columns[column]?.name}
                  aria-colindex={column + 2}
                >
                  <HeaderText column={data.columns[column] ?? { name: "" }} />
                </div>
              ))}
            </div>
            {rows.map((row) => (
              <div key={row} role="row" aria-rowindex={row + 2}>
                <div
                  role="rowheader"
                  class="gutter"
                  style={{ width: `${gutter}px` }}
                  aria-colindex={1}
                >
                  {grouped(row + 1)}
                </div>
                {columns.map((column) => cellAt(row, column))}
              </div>
            ))}
          </div>
        </div>
      </div>
    </div>
  );
}
