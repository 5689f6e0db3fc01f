import type { Ignorable, Key, KeyType, Step } from "../../../wasm/engine/recipe.ts";
import { columnsOf, stepReportOf } from "../../state/nodes.ts";
import {
  collapsed,
  moved,
  perInput,
  releaseKeyColumn,
  setField,
} from "../../state/recipe-edits.ts";
import { Checkbox, type Choice, Disclosure, Select, TextField } from "../controls/fields.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Reorderable } from "../controls/Reorderable.tsx";
import { ColumnSelect } from "./ColumnSelect.tsx";
import { columnNamed, firstKeyFor } from "./columns.ts";
import { editStep, type StepProps, setterOf } from "./editing.ts";

const KEY_TYPES: Choice<KeyType>[] = [
  ["text", "Text"],
  ["natural", "Natural (2 before 10)"],
  ["number", "Number"],
  ["date", "Date"],
  ["bytes", "Exact bytes"],
];

const IGNORABLE: Choice<Ignorable>[] = [
  ["case", "Ignore letter case"],
  ["accents", "Ignore accents"],
  ["spaces", "Ignore spaces"],
  ["punctuation", "Ignore punctuation"],
];

const READINGS = {
  dateOrder: {
    label: "Dates",
    choices: [
      ["dmy", "Day first"],
      ["mdy", "Month first"],
    ],
  },
  decimal: {
    label: "Decimal mark",
    choices: [
      [".", "Point: 1.5"],
      [",", "Comma: 1,5"],
    ],
  },
} as const;

interface KeyProps {
  step: Step;
  index: number;
  settings: Key;
  change(changes: Partial<Key>): void;
}

/** A merge whose inputs all have the column needs only one choice. */
function KeyColumns({ step, index, settings, change }: KeyProps) {
  const names = perInput(settings.column, step);
  const columnsOfEach = step.inputs.map(columnsOf);
  const hasIt = (name: string) =>
    columnsOfEach.every((columns) => columns.length === 0 || columnNamed(name, columns));
  if (
    step.op !== "join" &&
    typeof settings.column === "string" &&
    (step.inputs.length === 1 || hasIt(settings.column))
  ) {
    const columns = [...new Set(columnsOfEach.flat())];
    return (
      <ColumnSelect
        label={`Key ${index + 1}`}
        columns={columns}
        value={settings.column}
        onChange={(name) => change({ column: name ?? "" })}
      />
    );
  }
  return (
    <div class="pair">
      {step.inputs.map((input, at) => (
        <div key={at} data-side={step.op === "join" ? ["left", "right"][at] : undefined}>
          <ColumnSelect
            label={`Key ${index + 1} in ${input}`}
            columns={columnsOfEach[at] ?? []}
            value={names[at] ?? null}
            onChange={(name) =>
              change({ column: collapsed(names.map((old, other) => (other === at ? name : old))) })
            }
          />
        </div>
      ))}
    </div>
  );
}

function ReadingChoice({
  step,
  settings,
  change,
  field,
}: KeyProps & { field: keyof typeof READINGS }) {
  const { label, choices } = READINGS[field];
  const values = perInput<string>(settings[field], step);
  return (
    <div class="pair">
      {step.inputs.map((input, at) => (
        <Select<string | null>
          key={at}
          label={`${label} in ${input}`}
          value={values[at] ?? null}
          choices={[[null, "From its values"], ...choices]}
          onChange={(value) =>
            change({ [field]: collapsed(values.map((old, other) => (other === at ? value : old))) })
          }
        />
      ))}
    </div>
  );
}

function KeyEditor(props: KeyProps) {
  const { step, index, settings, change } = props;
  const asked = settings.as === "auto" ? undefined : (settings.as ?? undefined);
  const detected = stepReportOf(step.name)?.keyTypes?.[index];
  const type = asked ?? detected;
  const ignored = settings.ignore ?? [];
  const toggle = (what: Ignorable, isOn: boolean | undefined) => {
    const ignore = IGNORABLE.map(([name]) => name).filter((name) =>
      name === what ? isOn : ignored.includes(name),
    );
    change({ ignore: ignore.length > 0 ? ignore : undefined });
  };
  return (
    <div class="stack">
      <KeyColumns {...props} />
      <div class="pair">
        <Select<KeyType | undefined>
          label={`Compare key ${index + 1} as`}
          hidesLabel
          value={asked}
          choices={[[undefined, !asked && detected ? `Auto: ${detected}` : "Auto"], ...KEY_TYPES]}
          onChange={(as) => change(as === "bytes" ? { as, ignore: undefined } : { as })}
        />
        <Select<true | undefined>
          label={`Direction of key ${index + 1}`}
          hidesLabel
          value={settings.descending || undefined}
          choices={[
            [undefined, "Ascending"],
            [true, "Descending"],
          ]}
          onChange={(descending) => change({ descending })}
        />
      </div>
      <Disclosure
        class="minor"
        summary={ignored.length > 0 ? `Ignoring ${ignored.join(", ")}` : "Matching options"}
      >
        {asked !== "bytes" &&
          IGNORABLE.map(([what, label]) => (
            <Checkbox
              key={what}
              label={label}
              checked={ignored.includes(what)}
              onChange={(isOn) => toggle(what, isOn)}
            />
          ))}
        {(type ?? "date") === "date" && <ReadingChoice {...props} field="dateOrder" />}
        {(type ?? "number") === "number" && <ReadingChoice {...props} field="decimal" />}
        <Checkbox
          label="Put empty keys last"
          checked={settings.emptyLast}
          onChange={(emptyLast) => change({ emptyLast })}
        />
        <TextField
          label="Values that mean empty, separated by commas"
          placeholder="NULL, n/a"
          value={settings.emptyValues?.join(", ")}
          onChange={(text) =>
            change({ emptyValues: text?.split(",").map((value) => value.trim()) })
          }
        />
      </Disclosure>
    </div>
  );
}

export function KeysEditor({ step }: StepProps) {
  const keys = step.keys ?? [];
  const setKeys = setterOf(step, "keys");
  const change = (index: number) => (changes: Partial<Key>) =>
    editStep(step, (draft) => {
      const key = draft.keys?.[index];
      if (key && changes.column) releaseKeyColumn(draft, key);
      for (const field of Object.keys(changes) as (keyof Key)[])
        if (key) setField(key, field, changes[field]);
    });
  const add = () => {
    const taken = keys.map(({ column }) => perInput(column, step)[0] ?? null);
    setKeys([...keys, firstKeyFor(step.inputs.map(columnsOf), taken)]);
  };
  return (
    <div class="group">
      <div class="row spread">
        <h3>{step.op === "join" ? "Match on" : "Order by"}</h3>
        <button type="button" class="quiet small" onClick={add}>
          <Icon name="add" /> Add a key
        </button>
      </div>
      <Reorderable
        items={keys}
        nameOf={(_, index) => `key ${index + 1}`}
        onMove={(from, to) => setKeys(moved(keys, from, to))}
        onRemove={(index) => setKeys(keys.filter((_, other) => other !== index))}
      >
        {(key, index) => (
          <KeyEditor step={step} index={index} settings={key} change={change(index)} />
        )}
      </Reorderable>
    </div>
  );
}
