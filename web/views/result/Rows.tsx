import { useMemo, useRef } from "preact/hooks";
import type { Input } from "../../../wasm/engine/recipe.ts";
import type { Preview, Report } from "../../../wasm/engine/report.ts";
import { counted } from "../../../wasm/engine/wording.ts";
import type { Execution } from "../../engine/execution.ts";
import { baseName } from "../../state/binding.ts";
import { isAbout } from "../../state/nodes.ts";
import { previewOf } from "../../state/previews.ts";
import { recipe } from "../../state/project.ts";
import { isTiny, totalBytes } from "../../state/running.ts";
import { isSaving, saveRows } from "../../state/saving.ts";
import {
  isResultShown,
  select,
  selectedInput,
  selectedPart,
  selectedStep,
  shownExecution,
} from "../../state/selection.ts";
import { Grid } from "../grid/Grid.tsx";
import { GridData } from "../grid/grid-data.ts";
import { shorten } from "../shorten.ts";
import { partTitle } from "./MatchPicture.tsx";

/** Below this, a run ends so soon that its previous rows can wait, dimmed, to spare a flicker. */
const QUICK_BYTES = 20e6;

/** The file that a step's column comes from, through any steps before it, if there is just one. */
function soleSource(report: Report, node: string, column: number): string | undefined {
  const step = report.steps.find(({ name }) => name === node);
  if (!step) return node;
  const [source, ...others] = (step.columns[column]?.from ?? []).flatMap((from, at) =>
    from === null ? [] : { name: step.inputs[at]?.name ?? "", from },
  );
  if (!source || others.length > 0) return undefined;
  return soleSource(report, source.name, source.from) ?? source.name;
}

function dataOfResult(execution: Execution | undefined): GridData | undefined {
  const report = execution?.report.value;
  const step = report?.steps.at(-1);
  if (!execution || !report?.result || !step) return undefined;
  const isJoin = step.op === "join";
  const columns = step.columns.map(({ name, from, isKey }, column) => {
    const side =
      from[0] === null
        ? ("right" as const)
        : from[1] === null
          ? ("left" as const)
          : ("both" as const);
    const note = shorten(soleSource(report, step.name, column) ?? "both", 16);
    const hasSide = isJoin && from.some((source) => source !== null);
    // A tag is an input's position, except for a join's 2, which is both and lacks nothing.
    const isAbsent = (tag: number) => from[tag] === null;
    return { name, isKey, isAbsent, ...(hasSide && { side, note }) };
  });
  return new GridData(
    columns,
    report.result.rows,
    isJoin ? "no match" : "no such column",
    (...range) => execution.page(...range),
  );
}

function dataOfPreview(preview: Preview | undefined): GridData | undefined {
  if (!preview?.columns || preview.rows.length === 0) return undefined;
  return new GridData(
    preview.columns.map((name) => ({ name })),
    preview.rows.length,
    "",
    async (row, rows, column, columns) => ({
      rows: preview.rows
        .slice(row, row + rows)
        .map((cells) => cells.slice(column, column + columns)),
      tags: [],
    }),
  );
}

function titleOfSelection(): string {
  const step = selectedStep.value;
  if (selectedInput.value) return baseName(selectedInput.value.file);
  if (step && selectedPart.value !== "all") return partTitle(selectedPart.value, step.inputs);
  return isResultShown.value ? "Result" : `Result of ${step?.name}`;
}

function SideActions({ execution, title }: { execution: Execution; title: string }) {
  const ending = /\.[^.]*$/.exec(execution.report.value?.result?.file ?? "")?.[0] ?? ".csv";
  const fileName = title.replace(/[\\/]/g, " ") + ending;
  return (
    <>
      {!selectedInput.value && (
        <button
          type="button"
          class="small"
          disabled={isSaving.value}
          onClick={() => saveRows(execution, fileName)}
        >
          Save these rows
        </button>
      )}
      <button type="button" class="small" onClick={() => select(undefined)}>
        Back to the result
      </button>
    </>
  );
}

/** The selected rows or, until there are any, the first rows of a file. */
export function Rows() {
  const execution = shownExecution.value;
  const report = execution?.report.value;
  const data = useMemo(() => dataOfResult(execution), [report]);
  const title = titleOfSelection();

  const previous = useRef<GridData | undefined>(undefined);
  const isQuick = totalBytes.value < QUICK_BYTES;
  if (report || !isQuick || !execution || execution.isCancelled.value) previous.current = data;

  const troubled = recipe.value.inputs.find((input) => isAbout(report?.error, input));
  const isImminent = isTiny.value && execution && !report && !execution.isCancelled.value;
  const standIn: Input | undefined =
    previous.current || isImminent
      ? undefined
      : (selectedInput.value ?? troubled ?? recipe.value.inputs[0]);
  const preview = standIn && previewOf(standIn);
  const firstRows = useMemo(() => dataOfPreview(preview), [preview]);

  if (previous.current) {
    const shown = previous.current;
    return (
      <Grid
        data={shown}
        isStale={!data}
        title={title}
        detail={
          data
            ? `${counted(data.rowCount, "row")}, ${counted(data.columns.length, "column")}`
            : "Updating"
        }
        actions={
          data &&
          execution &&
          !isResultShown.value && <SideActions execution={execution} title={title} />
        }
      />
    );
  }
  return firstRows && standIn ? (
    <Grid data={firstRows} title={`First rows of ${baseName(standIn.file)}`} detail="" />
  ) : null;
}
