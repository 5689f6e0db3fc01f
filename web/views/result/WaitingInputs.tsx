import { baseName } from "../../state/binding.ts";
import { replaceFile } from "../../state/input-files.ts";
import { project } from "../../state/project.ts";
import { waitingInputs } from "../../state/running.ts";
import { FileButton } from "../controls/FileButton.tsx";
import { Select } from "../controls/fields.tsx";

export function WaitingInputs() {
  const { spareFiles } = project.value;
  return (
    <div class="waiting stack">
      <h2>The recipe needs its files</h2>
      <p class="muted">
        Drop them anywhere on the page. If one has another name now, choose it here.
      </p>
      {waitingInputs.value.map((input) => (
        <div key={input.name} class="row spread">
          <strong>{input.file}</strong>
          <div class="row">
            {spareFiles.length > 0 && (
              <Select<File | undefined>
                label={`File for ${baseName(input.file)}`}
                hidesLabel
                value={undefined}
                choices={[
                  [undefined, "Use a file that you added…"],
                  ...spareFiles.map((file) => [file, file.name] as const),
                ]}
                onChange={(file) => file && replaceFile(input, file)}
              />
            )}
            <FileButton onFiles={([file]) => file && replaceFile(input, file)}>
              Choose<span class="visually-hidden"> {input.file}</span>
            </FileButton>
          </div>
        </div>
      ))}
    </div>
  );
}
