import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Trace } from "../../../wasm/engine/report.ts";
import { type Watching, watching } from "../../state/watching.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { type Fate, playbackOf } from "./frames.ts";
import "./watch.css";

const FRAME_MILLISECONDS = 2200;

interface LaneProps {
  title: string;
  side: string;
  columns: string[];
  rows: string[][];
  /** The row to keep in view. An input marks it as its cursor. */
  focus: number;
  fates?: Fate[];
}

function Lane({ title, side, columns, rows, focus, fates }: LaneProps) {
  const focused = useRef<HTMLTableRowElement>(null);
  useEffect(() => {
    focused.current?.scrollIntoView({ block: "nearest" });
  }, [focus]);
  return (
    <section
      class={fates ? "lane" : "lane output"}
      data-side={side}
      aria-label={title}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
      tabIndex={0}
    >
      <h3>{title}</h3>
      <table>
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
            {fates && <td />}
          </tr>
        </thead>
        <tbody>
          {rows.map((values, at) => (
            <tr
              key={at}
              ref={at === focus ? focused : undefined}
              data-fate={fates?.[at]}
              aria-current={at === focus}
            >
              {values.map((value, column) => (
                <td key={column}>{value}</td>
              ))}
              {fates && <td class="fate">{fates[at] ?? (at === focus && "◀ cursor")}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Player({ trace, step, isUnchecked }: Watching & { trace: Trace }) {
  const { lanes, frames } = useMemo(() => playbackOf(trace, step, isUnchecked), [trace]);
  const [at, setAt] = useState(0);
  const [wantsPlay, setWantsPlay] = useState(false);
  const last = frames.length - 1;
  const isPlaying = wantsPlay && at < last;
  useEffect(() => {
    const timer = isPlaying ? setTimeout(() => setAt(at + 1), FRAME_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, at]);
  const go = (to: number, plays = false) => {
    setAt(Math.max(0, Math.min(last, to)));
    setWantsPlay(plays);
  };
  const frame = frames[at];
  if (!frame) return null;
  return (
    <>
      <p class="narration" role="status">
        {frame.words}
      </p>
      <div class="row player">
        <button type="button" aria-disabled={at === 0} onClick={() => go(at - 1)}>
          Back
        </button>
        <button
          type="button"
          class="primary"
          aria-disabled={at === last}
          onClick={() => go(at + 1)}
        >
          Step
        </button>
        <button type="button" onClick={() => go(at === last ? 0 : at, !isPlaying)}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        <input
          type="range"
          aria-label="Position"
          max={last}
          value={at}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="lanes">
        {lanes.map((rows, input) => (
          <Lane
            key={input}
            title={step.inputs[input] ?? ""}
            side={input % 2 === 0 ? "left" : "right"}
            columns={trace.inputs[input]?.columns ?? []}
            rows={rows.map(({ values }) => values)}
            focus={frame.cursors[input] ?? 0}
            fates={frame.fates[input] ?? []}
          />
        ))}
        <Lane
          title="Output"
          side="both"
          columns={trace.columns}
          rows={trace.rows.slice(0, frame.rowsOut)}
          focus={frame.rowsOut - 1}
        />
      </div>
    </>
  );
}

export function WatchDialog() {
  const shown = watching.value;
  if (!shown) return null;
  const close = () => {
    watching.value = undefined;
  };
  const { step, trace, isUnchecked } = shown;
  const title = isUnchecked ? "Watch it join, unchecked" : `Watch it ${step.op}`;
  return (
    <Dialog title={title} class="watch" closeLabel="Close" onClose={close}>
      {"error" in trace ? (
        <p role="alert">{trace.error.message}</p>
      ) : (
        <Player {...shown} trace={trace} />
      )}
    </Dialog>
  );
}
