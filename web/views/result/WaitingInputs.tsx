import { baseName } from "../../state/binding.ts";
import { replaceFile } from "../../state/input-files.ts";
import { startWith } from "../../state/intake.ts";
import { project } from "../../state/project.ts";
import { waitingInputs } from "../../state/running.ts";
import { FileButton } from "../controls/FileButton.tsx";
import { Menu } from "../controls/fields.tsx";

export function WaitingInputs() {
  const { files, spareFiles } = project.value;
  return (
    <div class="waiting stack">
      <h2>The recipe needs its files</h2>
      <p class="muted">
        Drop them anywhere on the page. If one has another name now, choose it here.
      </p>
      {waitingInputs.value.map((input) => (
        <div key={input.name} class="row spread">
          <p>
            <strong>{input.file}</strong>
            {input.exportOf && <span class="muted"> or any other export of {input.exportOf}</span>}
          </p>
          <div class="row">
            {spareFiles.length > 0 && (
              <Menu
                label={`File for ${baseName(input.file)}`}
                prompt="Use a file that you added"
                choices={spareFiles.map((file) => [file, file.name] as const)}
                onChoose={(file) => replaceFile(input, file)}
              />
            )}
            <FileButton onFiles={([file]) => file && replaceFile(input, file)}>
              Choose<span class="visually-hidden"> {input.file}</span>
            </FileButton>
          </div>
        </div>
      ))}
      {spareFiles.length > 0 && (
        <div class="row">
          <button
            type="button"
            onClick={() => startWith([...new Set(files.values()), ...spareFiles])}
          >
            Start a new flow with the files that you added
          </button>
        </div>
      )}
    </div>
  );
}
