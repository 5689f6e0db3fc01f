import { useState } from "preact/hooks";
import type { Format, Input } from "../../../wasm/engine/recipe.ts";
import { FORMATS } from "../../state/formats.ts";
import { chooseRows } from "../../state/input-files.ts";
import { addTable } from "../../state/intake.ts";
import { previewOf } from "../../state/previews.ts";
import { TextDialog } from "../controls/Dialog.tsx";
import { Menu, Select } from "../controls/fields.tsx";

function QueryButton({ input, table }: { input: Input; table: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="small" onClick={() => setOpen(true)}>
        {input.query ? "Edit the query" : "Use a query"}
      </button>
      {isOpen && (
        <TextDialog
          title="Query"
          hint="One SELECT, in SQLite's dialect. Your file is only read."
          text={input.query ?? `SELECT *\nFROM "${table.replaceAll('"', '""')}"`}
          action="Apply"
          onText={(query) => chooseRows(input, query.trim() ? { query } : { table })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

/** Which of a file's tables, sheets or lists an input reads. */
export function TableChoice({ input, format }: { input: Input; format: Format }) {
  // Asked without a choice, so that the list is there even when the choice is wrong.
  const whole = previewOf({ name: input.name, file: input.file, format, encoding: input.encoding });
  const tables = whole?.tables ?? [];
  if (tables.length === 0) return null;
  const noun = format === "xlsx" ? "Sheet" : "Table";
  const table = input.table ?? whole?.reading?.table ?? "";
  const choices = tables.map((name) => [name, name] as const);
  return (
    <div class="group">
      <Select<string | undefined>
        label={noun}
        value={input.query ? undefined : table}
        choices={input.query ? [[undefined, "A query"], ...choices] : choices}
        onChange={(chosen) => chosen && chooseRows(input, { table: chosen })}
      />
      {input.query && <pre class="query">{input.query}</pre>}
      <div class="row">
        {FORMATS[format].reads.includes("query") && <QueryButton input={input} table={table} />}
        {tables.length > 1 && (
          <Menu
            label={`Add another ${noun.toLowerCase()}`}
            choices={choices}
            onChoose={(name) => addTable(input, name)}
          />
        )}
      </div>
    </div>
  );
}
