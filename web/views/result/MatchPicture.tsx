import type { StepReport } from "../../../wasm/engine/report.ts";
import { grouped } from "../../../wasm/engine/wording.ts";
import { type Part, select, selectedPart } from "../../state/selection.ts";

import { shorten } from "../shorten.ts";

export function partTitle(part: Part, inputs: string[]): string {
  return {
    all: "All rows",
    inner: "Matched",
    "left-only": `Only in ${inputs[0]}`,
    "right-only": `Only in ${inputs[1]}`,
  }[part];
}

const PARTS = [
  ["left-only", "left"],
  ["inner", "both"],
  ["right-only", "right"],
] as const;

/** What a join found, whatever its type keeps. Each part opens its rows. */
export function MatchPicture({ step }: { step: StepReport }) {
  const counts = step.rowsByType;
  if (!counts) return null;
  const names = step.inputs.map(({ name }) => name);
  const total = Math.max(1, counts.full);
  const toggle = (part: Part) => select(step.name, selectedPart.value === part ? "all" : part);
  return (
    <div class="match-picture">
      {PARTS.map(([part, side]) => (
        <button
          type="button"
          key={part}
          data-side={side}
          aria-pressed={selectedPart.value === part}
          onClick={() => toggle(part)}
        >
          <span class="part">
            {partTitle(
              part,
              names.map((name) => shorten(name, 24)),
            )}
          </span>{" "}
          <strong>{grouped(counts[part])}</strong>
          <span class="track">
            {counts[part] > 0 && <span style={{ width: `${(100 * counts[part]) / total}%` }} />}
          </span>
        </button>
      ))}
    </div>
  );
}
