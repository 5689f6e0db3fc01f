import { execution, latestReport, report, runNow, waitingInputs } from "../../state/running.ts";
import { runSelected, selectedStep, shownExecution } from "../../state/selection.ts";
import { ImportNotes } from "./ImportNotes.tsx";
import { MatchPicture } from "./MatchPicture.tsx";
import { Notices, RunError } from "./Notices.tsx";
import { Rows } from "./Rows.tsx";
import { RunStatus } from "./RunStatus.tsx";
import { StepCounts } from "./StepCounts.tsx";
import { WaitingInputs } from "./WaitingInputs.tsx";
import "./result.css";

export function ResultPane() {
  const main = execution.value;
  const side = shownExecution.value === main ? undefined : shownExecution.value;
  const sideReport = side?.report.value;
  const isStale = !report.value;
  // While a change is being run, the last findings hold their place, faded and out of reach.
  const findings = main?.isCancelled.value ? undefined : latestReport.value;
  const step = findings?.steps.find(({ name }) => name === selectedStep.value?.name);
  const isMainBusy = main && !main.isCancelled.value && !report.value;

  return (
    <section class="result-pane" aria-label="Result" tabIndex={-1}>
      <ImportNotes />
      {waitingInputs.value.length > 0 && <WaitingInputs />}
      {findings && (
        <div class={isStale ? "findings stale" : "findings"} inert={isStale} aria-hidden={isStale}>
          {step && <MatchPicture step={step} />}
          <RunError report={findings} />
          {sideReport && !findings.error && <RunError report={sideReport} retry={runSelected} />}
          <Notices report={findings} />
          {step && <StepCounts step={step} />}
        </div>
      )}
      {side && !isMainBusy ? (
        <RunStatus execution={side} run={runSelected} />
      ) : (
        main && <RunStatus execution={main} run={runNow} />
      )}
      <Rows />
    </section>
  );
}
