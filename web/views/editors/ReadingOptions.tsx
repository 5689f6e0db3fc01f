import type { Format, Input, Reading } from "../../../wasm/engine/recipe.ts";
import { ALL_FORMATS, FORMATS, isText } from "../../state/formats.ts";
import { Checkbox, Select, TextField } from "../controls/fields.tsx";
import { DelimiterField, delimiterName } from "./DelimiterField.tsx";
import { editInput, inputSetterOf } from "./editing.ts";
import { ENCODINGS } from "./encodings.ts";
import { WidthsField } from "./WidthsField.tsx";

interface Props {
  input: Input;
  format: Format;
  /** How the file is being read, with the recipe's options applied. */
  reading: Reading | undefined;
}

function setFormat(input: Input, format: Format | undefined): void {
  editInput(input, (draft) => {
    for (const field of ["format", "widths", "delimiter", "table", "query"] as const)
      delete draft[field];
    if (format) draft.format = format;
  });
}

export function ReadingOptions({ input, format, reading }: Props) {
  const set = <K extends keyof Input>(field: K) => inputSetterOf(input, field);
  const has = (field: keyof Input) => FORMATS[format].reads.includes(field);
  const automatic = (field: keyof Reading, found: (reading: Reading) => string) =>
    reading && (input[field] ?? undefined) === undefined ? `Auto: ${found(reading)}` : "Auto";
  const lineCount = (field: "skipLines" | "skipFooter", where: string, placeholder: string) =>
    has(field) && (
      <TextField
        label={`${isText(format) ? "Lines" : "Rows"} to skip ${where}`}
        isCount
        placeholder={placeholder}
        value={input[field]?.toString()}
        onChange={(text) => set(field)(text === undefined ? undefined : Number(text))}
      />
    );

  return (
    <div class="group">
      <h3>How it is read</h3>
      {has("widths") && (
        <WidthsField
          widths={input.widths}
          placeholder={automatic("widths", ({ widths }) => widths.join(", "))}
          onChange={set("widths")}
        />
      )}
      <div class="pair">
        {isText(format) && (
          <Select<Format | undefined>
            label="Format"
            value={input.format ?? undefined}
            choices={[
              [undefined, automatic("format", () => FORMATS[format].label)],
              ...ALL_FORMATS.filter(isText).map(
                (choice) => [choice, FORMATS[choice].label] as const,
              ),
            ]}
            onChange={(chosen) => setFormat(input, chosen)}
          />
        )}
        {has("encoding") && (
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
        )}
        {has("delimiter") && (
          <DelimiterField
            value={input.delimiter ?? undefined}
            unsetLabel={automatic("delimiter", ({ delimiter }) => delimiterName(delimiter))}
            onChange={set("delimiter")}
          />
        )}
        {has("header") && (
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
        )}
        {has("quote") && (
          <>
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
            <Select<string | undefined>
              label="Quote inside quotes"
              value={input.escape || undefined}
              choices={[
                [undefined, 'Doubled: ""'],
                ["\\", 'Escaped: \\"'],
              ]}
              onChange={set("escape")}
            />
          </>
        )}
        {lineCount(
          "skipLines",
          "above",
          automatic("skipLines", ({ skipLines }) => String(skipLines)),
        )}
        {lineCount("skipFooter", "below", "0")}
        {has("badRows") && (
          <Select<Input["badRows"]>
            label="Bad rows"
            value={input.badRows === "set-aside" ? "set-aside" : undefined}
            choices={[
              [undefined, "Stop the run"],
              ["set-aside", "Set aside"],
            ]}
            onChange={set("badRows")}
          />
        )}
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
