import { useRef, useState } from "preact/hooks";

const TICK_STEP = 10;
const MOST_CHARACTERS = 1000;

interface Props {
  lines: string[];
  widths: number[];
  onChange(widths: number[]): void;
}

/** Where each column but the last ends. */
function edgesOf(widths: number[]): number[] {
  let end = 0;
  return widths.slice(0, -1).map((width) => {
    end += width;
    return end;
  });
}

/** Fixed-width lines, with an edge between each two columns that can be moved, added or removed. */
export function Ruler({ lines, widths, onChange }: Props) {
  const sheet = useRef<HTMLDivElement>(null);
  const [dragged, setDragged] = useState<{ index: number; edge: number }>();
  const edges = edgesOf(widths);
  const rowEnd = widths.at(-1) ? widths.reduce((sum, width) => sum + width) : 0;
  const length = Math.min(
    MOST_CHARACTERS,
    Math.max(rowEnd, ...lines.map((line) => [...line].length)),
  );

  const setEdges = (changed: number[]) => {
    const sorted = [...new Set(changed)].filter((edge) => edge > 0).sort((a, b) => a - b);
    const last = Math.max(0, rowEnd - (sorted.at(-1) ?? 0));
    onChange([...sorted.map((edge, at) => edge - (sorted[at - 1] ?? 0)), last]);
  };
  const move = (index: number, edge: number) => {
    if (edge !== edges[index]) setEdges(edges.map((other, at) => (at === index ? edge : other)));
  };
  const remove = (index: number) => setEdges(edges.filter((_, at) => at !== index));
  const edgeAt = ({ clientX }: MouseEvent) => {
    const { left = 0, width = 1 } = sheet.current?.getBoundingClientRect() ?? {};
    return Math.max(1, Math.min(length, Math.round(((clientX - left) / width) * length)));
  };
  const onKeyDown = (event: KeyboardEvent, index: number, edge: number) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && edge + step > 0 && !edges.includes(edge + step)) move(index, edge + step);
    else if (event.key === "Delete" || event.key === "Backspace") remove(index);
    else return;
    event.preventDefault();
  };

  return (
    <div class="group">
      <h3>Columns</h3>
      <p class="muted">Click to add an edge, drag to move it, and double-click to remove it.</p>
      <div class="ruler">
        <div ref={sheet} class="ruler-sheet" style={{ width: `${length}ch` }}>
          <div class="ruler-scale" aria-hidden="true">
            {Array.from({ length: Math.floor(length / TICK_STEP) }, (_, tick) => (
              <span key={tick}>{(tick + 1) * TICK_STEP}</span>
            ))}
          </div>
          {/* biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard has the Widths field. */}
          <pre onClick={(event) => setEdges([...edges, edgeAt(event)])}>
            {lines.map((line) => `${[...line].slice(0, length).join("")}\n`)}
          </pre>
          {edges.map((edge, index) => (
            <div
              key={index}
              class="ruler-edge"
              role="slider"
              tabIndex={0}
              aria-label={`End of column ${index + 1}`}
              aria-valuemin={1}
              aria-valuemax={Math.max(length, edge)}
              aria-valuenow={edge}
              style={{ left: `${dragged?.index === index ? dragged.edge : edge}ch` }}
              onKeyDown={(event) => onKeyDown(event, index, edge)}
              onDblClick={() => remove(index)}
              onPointerDown={(event) => {
                event.currentTarget.setPointerCapture(event.pointerId);
                setDragged({ index, edge });
              }}
              onPointerMove={(event) => dragged && setDragged({ index, edge: edgeAt(event) })}
              onLostPointerCapture={() => {
                if (dragged) move(index, dragged.edge);
                setDragged(undefined);
              }}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
