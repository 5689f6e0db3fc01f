import type { Input, Reading } from "../../../wasm/engine/recipe.ts";
import { editRecipe } from "../../state/project.ts";
import { setField } from "../../state/recipe-edits.ts";
import { Checkbox, Select, TextField } from "../controls/fields.tsx";
import { DelimiterField, delimiterName } from "./DelimiterField.tsx";
import { ENCODINGS } from "./encodings.ts";

interface Props {
  input: Input;
  /** How the file is being read, with the recipe's options applied. */
  reading: Reading | undefined;
}

export function ReadingOptions({ input, reading }: Props) {
  const set =
    <K extends keyof Input>(field: K) =>
    (value: Input[K] | undefined) =>
      editRecipe((draft) => {
        const target = draft.inputs.find(({ name }) => name === input.name);
        if (target) setField(target, field, value);
      });
  const automatic = (field: keyof Reading, found: (reading: Reading) => string) =>
    reading && (input[field] ?? undefined) === undefined ? `Auto: ${found(reading)}` : "Auto";
  const lineCount = (field: "skipLines" | "skipFooter", label: string, placeholder: string) => (
    <TextField
      label={label}
      isCount
      placeholder={placeholder}
      value={input[field]?.toString()}
      onChange={(text) => set(field)(text === undefined ? undefined : Number(text))}
    />
  );

  return (
    <div class="group">
      <h3>How it is read</h3>
      <div class="pair">
        <DelimiterField
          value={input.delimiter ?? undefined}
          unsetLabel={automatic("delimiter", ({ delimiter }) => delimiterName(delimiter))}
          onChange={set("delimiter")}
        />
        <Select<string | undefined>
          label="Encoding"
          value={input.encoding ?? undefined}
          choices={[
            [undefined, automatic("encoding", ({ encoding }) => encoding)],
            ["utf-8", "UTF-8"],
            ...ENCODINGS,
          ]}
          onChange={set("encoding")}
        />
        <Select<boolean | undefined>
          label="First row"
          value={input.header ?? undefined}
          choices={[
            [undefined, automatic("header", ({ header }) => (header ? "header" : "data"))],
            [true, "Header"],
            [false, "Data"],
          ]}
          onChange={set("header")}
        />
        <Select<string | undefined>
          label="Quotes"
          value={input.quote ?? undefined}
          choices={[
            [undefined, 'Double: "a,b"'],
            ["'", "Single: 'a,b'"],
            ["", "Ordinary text"],
          ]}
          onChange={set("quote")}
        />
        {lineCount(
          "skipLines",
          "Lines to skip above",
          automatic("skipLines", ({ skipLines }) => String(skipLines)),
        )}
        {lineCount("skipFooter", "Lines to skip below", "0")}
        <Select<string | undefined>
          label="Quote inside quotes"
          value={input.escape || undefined}
          choices={[
            [undefined, 'Doubled: ""'],
            ["\\", 'Escaped: \\"'],
          ]}
          onChange={set("escape")}
        />
        <Select<Input["badRows"]>
          label="Bad rows"
          value={input.badRows === "set-aside" ? "set-aside" : undefined}
          choices={[
            [undefined, "Stop the run"],
            ["set-aside", "Set aside"],
          ]}
          onChange={set("badRows")}
        />
      </div>
      <Checkbox
        label="It is already sorted"
        hint="SSIS: IsSorted. Riffle checks every row."
        checked={input.sorted}
        onChange={set("sorted")}
      />
    </div>
  );
}
