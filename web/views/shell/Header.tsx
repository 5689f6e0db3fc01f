import { addFiles, pendingChanges, startOver } from "../../state/intake.ts";
import { canRedo, canUndo, redo, undo } from "../../state/project.ts";
import { execution, report } from "../../state/running.ts";
import { isSaving, saveOnceRun, saveRecipe, saveRows } from "../../state/saving.ts";
import { OUTPUT, select } from "../../state/selection.ts";
import { FileButton } from "../controls/FileButton.tsx";
import { Icon, IconButton } from "../controls/Icon.tsx";

import { LessonsButton } from "../lessons/LessonsButton.tsx";
import { SqlButton } from "../sql/SqlButton.tsx";

const iconUrl = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;

function finishTyping(): void {
  const before = execution.value;
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  if (execution.value && execution.value !== before) saveOnceRun(execution.value);
}

function showOutputOptions(): void {
  select(OUTPUT);
  // On a narrow screen they are far below.
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".editor")?.focus());
}

// Scripts rely on two things here: the page's first file input takes data files and a recipe
// together, and this is the only button whose name starts with "Download".
export function Header({ isEmpty }: { isEmpty: boolean }) {
  const result = report.value?.result;
  const download = () => execution.value && result && saveRows(execution.value, result.file);
  return (
    <header class="header">
      <h1>
        <img src={iconUrl} alt="" width={26} height={26} />
        Riffle
      </h1>
      <div class="row tools">
        <LessonsButton />
        <FileButton class="quiet" multiple onFiles={addFiles}>
          Open
        </FileButton>
        <button type="button" class="quiet" disabled={isEmpty} onClick={saveRecipe}>
          Save recipe
        </button>
        <SqlButton label="Show as SQL" class="quiet" disabled={isEmpty} />
        <button type="button" class="quiet" disabled={isEmpty} onClick={startOver}>
          New
        </button>
        <IconButton icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
        <IconButton icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
      </div>
      <div class="split">
        <button
          type="button"
          class="primary"
          disabled={!result || isSaving.value || pendingChanges.value > 0}
          onPointerDown={finishTyping}
          onClick={download}
        >
          <Icon name="download" />
          Download
        </button>
        <button
          type="button"
          class="primary square"
          aria-label="Output options"
          title="Output options"
          disabled={isEmpty}
          onClick={showOutputOptions}
        >
          <Icon name="chevron" />
        </button>
      </div>
    </header>
  );
}
