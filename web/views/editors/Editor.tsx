import { isOutputSelected, selectedInput, selectedStep } from "../../state/selection.ts";
import { InputEditor } from "./InputEditor.tsx";
import { OutputEditor } from "./OutputEditor.tsx";
import { StepEditor } from "./StepEditor.tsx";
import "./editors.css";

export function Editor() {
  const input = selectedInput.value;
  const step = isOutputSelected.value ? undefined : selectedStep.value;
  return (
    <section class="editor" aria-label="Settings" tabIndex={-1}>
      {isOutputSelected.value && <OutputEditor />}
      {input && <InputEditor key={input.name} input={input} />}
      {step && <StepEditor step={step} />}
    </section>
  );
}
