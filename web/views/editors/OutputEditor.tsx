import type { Output } from "../../../wasm/engine/recipe.ts";
import { editRecipe, recipe } from "../../state/project.ts";
import { setField } from "../../state/recipe-edits.ts";
import { Checkbox, Select, TextField } from "../controls/fields.tsx";
import { DelimiterField } from "./DelimiterField.tsx";
import { ENCODINGS } from "./encodings.ts";

const set =
  <K extends keyof Output>(field: K) =>
  (value: Output[K] | undefined) =>
    editRecipe((draft) => {
      draft.output ??= {};
      setField(draft.output, field, value);
    });

export function OutputEditor() {
  const output = recipe.value.output ?? {};
  return (
    <div class="group">
      <h2>Output</h2>
      <TextField
        label="File name"
        placeholder="result.csv"
        value={output.file}
        onChange={set("file")}
      />
      <div class="pair">
        <DelimiterField
          value={output.delimiter ?? undefined}
          unsetLabel="By file name"
          onChange={set("delimiter")}
        />
        <Select<string | undefined>
          label="Line ends"
          value={output.lineEnd ?? undefined}
          choices={[
            [undefined, "LF (Mac, Linux)"],
            ["crlf", "CRLF (Windows)"],
          ]}
          onChange={set("lineEnd")}
        />
      </div>
      <Select<string | undefined>
        label="Encoding"
        value={output.encoding ?? undefined}
        choices={[[undefined, "UTF-8"], ["utf-8-bom", "UTF-8 with BOM, for Excel"], ...ENCODINGS]}
        onChange={set("encoding")}
      />
      <Checkbox
        label="Write the header row"
        checked={output.header ?? true}
        onChange={(isOn) => set("header")(isOn ? undefined : false)}
      />
      <Checkbox
        label="Guard formula cells"
        hint="An apostrophe keeps a spreadsheet from running a cell such as =A1."
        checked={output.guardFormulas}
        onChange={set("guardFormulas")}
      />
    </div>
  );
}
