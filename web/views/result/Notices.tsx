import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Diagnostic, Fix, Report } from "../../../wasm/engine/report.ts";
import { isAbout } from "../../state/nodes.ts";
import { editRecipe, recipe } from "../../state/project.ts";
import { applyEdit } from "../../state/recipe-edits.ts";
import { execution, runNow } from "../../state/running.ts";
import { saveSetAside } from "../../state/saving.ts";
import { select, selectedInput, selectedStep } from "../../state/selection.ts";
import { Icon } from "../controls/Icon.tsx";

const MOST_SHOWN = 3;

/** These say that the result is probably not what the user wants, so they come first. */
const WARNINGS = [
  "no-matches",
  "near-miss",
  "many-to-many",
  "suspect-quotes",
  "rows-set-aside",
  "ambiguous-dates",
  "ambiguous-numbers",
  "doubtful-header",
  "uncalculated-formulas",
  "sqlite-in-use",
  "ssis-unsupported",
];

const SAME_IN_MANY_FILES = [
  "title-skipped",
  "footer-kept",
  "blank-rows",
  "short-rows",
  "no-header",
  "encoding-guessed",
  "missing-columns",
];

/** The recipe is fine, so trying again may help. */
const RETRIABLE = [
  "engine-stopped",
  "storage-full",
  "storage-failed",
  "io-failed",
  "out-of-memory",
];

interface NoticeProps {
  diagnostic: Diagnostic;
  isError?: boolean;
  onFixed?(): void;
  children?: ComponentChildren;
}

export function Notice({ diagnostic, isError, onFixed, children }: NoticeProps) {
  const { code, place, line, isRowNumber, cause, remedy, fixes } = diagnostic;
  const tone = isError ? "error" : WARNINGS.includes(code) ? "warning" : "plain";
  const isAboutOnlyStep = place.startsWith("step ") && recipe.value.steps.length === 1;
  const apply = ({ edits }: Fix) => {
    editRecipe((draft) => {
      for (const edit of edits) applyEdit(draft, edit);
    });
    onFixed?.();
  };
  return (
    <div
      class="notice"
      data-tone={code === "no-matches" ? "error" : tone}
      role={isError ? "alert" : undefined}
    >
      <Icon name={tone === "plain" ? "notice" : "warning"} />
      <p>
        {place && !isAboutOnlyStep && (
          <strong class="place">
            {line ? `${place}, ${isRowNumber ? "row" : "line"} ${line}` : place}:{" "}
          </strong>
        )}
        {cause}{" "}
        {(isError || (fixes.length === 0 && !children)) && <span class="remedy">{remedy}</span>}
      </p>
      <div class="row">
        {fixes.map((fix) => (
          <button type="button" key={fix.label} class="small" onClick={() => apply(fix)}>
            {fix.label}
          </button>
        ))}
        {children}
      </div>
    </div>
  );
}

/** The input or step whose settings an error is about. */
function culpritOf(error: Diagnostic, report: Report): string | undefined {
  const { code, fixes } = error;
  const { inputs, steps } = recipe.value;
  const [, list, index] = fixes[0]?.edits[0]?.path.split("/") ?? [];
  if (list === "steps") return steps[Number(index)]?.name;
  const unplanned = steps.find((step) => !report.steps.some(({ name }) => name === step.name));
  return (code === "unknown-column" ? unplanned : inputs.find((input) => isAbout(error, input)))
    ?.name;
}

export function RunError({ report, retry = runNow }: { report: Report; retry?(): void }) {
  if (!report.error) return null;
  const culprit = culpritOf(report.error, report);
  return (
    <Notice diagnostic={report.error} isError>
      {RETRIABLE.includes(report.error.code) && (
        <button type="button" class="small" onClick={() => retry()}>
          Run again
        </button>
      )}
      {culprit && culprit !== (selectedInput.value ?? selectedStep.value)?.name && (
        <button type="button" class="small" onClick={() => select(culprit)}>
          Show settings of {culprit}
        </button>
      )}
    </Notice>
  );
}

function SaveSetAside({ file, report }: { file: string; report: Report }) {
  const run = execution.value;
  const inputs =
    report.result && run
      ? report.inputs.filter((input) => input.file === file && input.setAsideRows > 0)
      : [];
  return inputs.map(({ name }) => (
    <button type="button" key={name} class="small" onClick={() => run && saveSetAside(run, name)}>
      Save those rows
    </button>
  ));
}

/** Twenty files with the same title line get one notice, whose fixes apply to them all. */
function combined(notices: Diagnostic[]): Diagnostic[] {
  const alike = new Map<string, Diagnostic[]>();
  for (const [index, notice] of notices.entries()) {
    const labels = notice.fixes.map(({ label }) => label);
    const kind = SAME_IN_MANY_FILES.includes(notice.code)
      ? [notice.code, ...labels].join()
      : String(index);
    alike.set(kind, [...(alike.get(kind) ?? []), notice]);
  }
  return [...alike.values()].flatMap((group) => {
    const [first] = group;
    if (!first || group.length <= MOST_SHOWN) return group;
    const fixes = first.fixes.map(({ label }, at) => ({
      label,
      edits: group.flatMap((notice) => notice.fixes[at]?.edits ?? []),
    }));
    return { ...first, cause: `${first.cause} Likewise in ${group.length - 1} more files.`, fixes };
  });
}

export function Notices({ report }: { report: Report }) {
  const [showsAll, setShowsAll] = useState(false);
  const rank = ({ code }: Diagnostic) =>
    WARNINGS.includes(code) ? WARNINGS.indexOf(code) : WARNINGS.length;
  const all = [...report.notices].sort((a, b) => rank(a) - rank(b));
  const brief = all.length > MOST_SHOWN + 1 ? combined(all).slice(0, MOST_SHOWN) : all;
  return (
    <>
      {(showsAll ? all : brief).map((notice, index) => (
        <Notice key={index} diagnostic={notice}>
          {notice.code === "rows-set-aside" && <SaveSetAside file={notice.place} report={report} />}
        </Notice>
      ))}
      {brief !== all && (
        <button type="button" class="quiet small" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer notices" : `Show all ${all.length} notices`}
        </button>
      )}
    </>
  );
}
