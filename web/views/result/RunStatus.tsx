import { byteSize, describeProgress } from "../../../wasm/engine/wording.ts";
import type { Execution } from "../../engine/execution.ts";
import { totalBytes } from "../../state/running.ts";

interface Props {
  execution: Execution;
  run(): void;
}

/** Progress with Cancel, or Run. Nothing for a run that has its result or its error. */
export function RunStatus({ execution, run }: Props) {
  const report = execution.report.value;
  const progress = execution.progress.value;
  const isCancelled = execution.isCancelled.value;
  if (isCancelled || (report && !report.error && execution.plansOnly)) {
    return (
      <div class="run-status">
        <p role="status">
          {isCancelled
            ? "Cancelled. Your files and settings are still here."
            : `The files come to ${byteSize(totalBytes.value)}, so this waits until you are ready.`}
        </p>
        <button type="button" class="primary" onClick={() => run()}>
          Run
        </button>
      </div>
    );
  }
  if (report && !progress) return null;
  return (
    <div class="run-status working">
      <div>
        <p>{progress ? describeProgress(progress) : "Starting"}</p>
        <progress aria-label="Progress" value={progress?.fraction ?? 0} />
      </div>
      <button type="button" onClick={() => execution.cancel()}>
        Cancel
      </button>
    </div>
  );
}
