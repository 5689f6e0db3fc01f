// Puts the core's trace of a merge or a join into pictures and words. It decides nothing itself.
import type { Step } from "../../../wasm/engine/recipe.ts";
import type { Move, Trace, TracedRow } from "../../../wasm/engine/report.ts";
import { counted } from "../../../wasm/engine/wording.ts";

export type Fate = "written" | "held" | "left out" | "out of order";

export interface Frame {
  words: string;
  /** For each input: the position of its cursor, and what became of each row so far. */
  cursors: number[];
  fates: Fate[][];
  rowsOut: number;
}

export interface Playback {
  /** Each input's rows, in the order in which the step meets them. */
  lanes: TracedRow[][];
  frames: Frame[];
}

const said = (row: TracedRow | undefined) => (row?.key.trim() ? `“${row.key}”` : "An empty key");

function lanesOf({ inputs, moves }: Trace): TracedRow[][] {
  if (moves.some(({ kind }) => kind === "disorder")) return inputs.map(({ rows }) => rows);
  return inputs.map(({ rows }, input) =>
    moves
      .filter((move) => move.kind === "advance" && move.input === input)
      .flatMap(({ line }) => rows.find((row) => row.line === line) ?? []),
  );
}

class Narrator {
  readonly frames: Frame[] = [];
  private now: Frame;
  private isMatch = false;

  constructor(
    private readonly step: Step,
    private readonly lanes: TracedRow[][],
    opening: string,
  ) {
    this.now = { words: "", cursors: lanes.map(() => 0), fates: lanes.map(() => []), rowsOut: 0 };
    this.show(opening);
  }

  show(words: string): void {
    this.frames.push(structuredClone({ ...this.now, words }));
  }

  tell(move: Move): void {
    if (move.kind === "compare") this.show(this.comparison(move));
    else if (move.kind === "disorder") this.check(move);
    else this.advance(move);
  }

  private head = (input: number) => this.lanes[input]?.[this.now.cursors[input] ?? 0];

  private comparison({ order, canMatch }: Move): string {
    this.isMatch = order === 0 && canMatch;
    const [first, second] = order > 0 ? [1, 0] : [0, 1];
    const [low, high, other] = [this.head(first), this.head(second), this.step.inputs[second]];
    if (!high) return `${other} has no rows left, so ${said(low)} has no match.`;
    if (this.isMatch) return `${said(low)} equals ${said(high)}: a match.`;
    if (!canMatch) return "A key with an empty part matches nothing.";
    return `${said(low)} comes before ${said(high)}. The rest of ${other} can only come later still, so ${said(low)} has no match.`;
  }

  private advance({ input, rowsOut }: Move): void {
    const written = rowsOut - this.now.rowsOut;
    const isHeld = this.isMatch && input === 1 && written === 0;
    const words =
      this.step.op === "join" ? this.joined(input, written) : this.merged(input, written);
    this.now.rowsOut = rowsOut;
    this.now.fates[input]?.push(written > 0 ? "written" : isHeld ? "held" : "left out");
    this.now.cursors[input] = (this.now.cursors[input] ?? 0) + 1;
    this.show(words);
  }

  private joined(input: number, written: number): string {
    const row = `${said(this.head(input))} of ${this.step.inputs[input]}`;
    const type = `this ${this.step.type ?? "inner"} join`;
    if (this.isMatch && written > 0)
      return `${row} is written with its ${written > 1 ? `${written} matches` : "match"}.`;
    if (this.isMatch && input === 1)
      return `${row} is held for the left rows with that key. Its cursor moves on.`;
    return written > 0
      ? `${row} is written all the same, as ${type} keeps such rows.`
      : `${row} is left out of ${type}.`;
  }

  private merged(input: number, written: number): string {
    const row = this.head(input);
    const name = this.step.inputs[input];
    if (written === 0)
      return `${said(row)} has been written before, so this row of ${name} is left out.`;
    const rivals = this.lanes.flatMap((_, other) =>
      other === input ? [] : (this.head(other) ?? []),
    );
    if (rivals.length === 0) return `Only ${name} has rows left, so ${said(row)} is written.`;
    if (rivals.some(({ keyId }) => keyId === row?.keyId)) {
      return `${said(row)} is at more than one cursor. The earlier input goes first, so the row of ${name} is written.`;
    }
    return `${said(row)} comes before ${rivals.map(said).join(" and ")}, so the row of ${name} is written.`;
  }

  private check({ input, line }: Move): void {
    const [lane = [], name] = [this.lanes[input], this.step.inputs[input]];
    for (let at = 1; at < lane.length; at++) {
      const [above, row] = [lane[at - 1], lane[at]];
      this.now.cursors[input] = at;
      if (row?.line !== line) {
        this.show(`Checking ${name}: ${said(row)} may follow ${said(above)}.`);
        continue;
      }
      (this.now.fates[input] ?? [])[at] = "out of order";
      this.show(
        `${said(row)} belongs before ${said(above)}, so ${name} is not sorted as it was marked. Riffle stops here, before a row can be lost.`,
      );
      return;
    }
  }
}

export function playbackOf(trace: Trace, step: Step, isUnchecked: boolean): Playback {
  const lanes = lanesOf(trace);
  const isStopped = trace.moves.some(({ kind }) => kind === "disorder");
  const resorted = step.inputs.filter((_, input) =>
    lanes[input]?.some((row, at) => row !== trace.inputs[input]?.rows[at]),
  );
  const opening = [
    isUnchecked && "The inputs are marked as sorted, and nothing checks that, as in SSIS.",
    isStopped && "An input is marked as sorted, so its order is checked as it is read.",
    resorted.length > 0 && `Riffle has sorted ${resorted.join(" and ")} by key.`,
    "A cursor starts at the top of each input.",
  ];
  const narrator = new Narrator(step, lanes, opening.filter(Boolean).join(" "));
  for (const move of trace.moves) narrator.tell(move);
  if (!isStopped)
    narrator.show(
      `Each input was read once, and the result has ${counted(trace.rows.length, "row")}.`,
    );
  return { lanes, frames: narrator.frames };
}
