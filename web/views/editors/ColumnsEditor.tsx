import { useState } from "preact/hooks";
import type { Step } from "../../../wasm/engine/recipe.ts";
import { grouped } from "../../../wasm/engine/wording.ts";
import { columnsOf, stepReportOf } from "../../state/nodes.ts";
import { moved, perInput } from "../../state/recipe-edits.ts";
import { type Choice, Disclosure, Menu, TextField } from "../controls/fields.tsx";
import { Reorderable } from "../controls/Reorderable.tsx";
import { ColumnSelect } from "./ColumnSelect.tsx";
import { columnNamed } from "./columns.ts";
import { type StepProps, setterOf } from "./editing.ts";

const MOST_SHOWN = 60;

interface Column {
  name: string;
  from: (string | null)[];
}

/** The recipe's columns or, until it lists any, those that the step writes by default. */
function columnsOfStep(step: Step, available: string[][]): Column[] {
  if (!step.columns) {
    const written = stepReportOf(step.name)?.columns.filter(({ from }) => from.length > 0) ?? [];
    return written.map(({ name, from }) => ({
      name,
      from: from.map((column, at) => (column === null ? null : (available[at]?.[column] ?? null))),
    }));
  }
  return step.columns.map(({ name, from }) => {
    if (Array.isArray(from)) return { name, from };
    const found = available.map((columns) => columnNamed(from ?? name, columns) ?? null);
    return { name, from: found.some(Boolean) ? found : perInput(from ?? name, step) };
  });
}

/** In a join, a column comes from one side. Otherwise it comes from each input that has it. */
function columnsLeftOut(step: Step, columns: Column[], available: string[][]): Choice<Column>[] {
  const choices = new Map<string, Column>();
  for (const [at, names] of available.entries()) {
    const used = new Set(columns.map(({ from }) => from[at]));
    for (const name of names.filter((other) => !used.has(other))) {
      const label = step.op === "join" ? `${name} (${step.inputs[at]})` : name;
      const column = choices.get(label) ?? { name, from: step.inputs.map(() => null) };
      column.from[at] = name;
      choices.set(label, column);
    }
  }
  return [...choices].map(([label, column]) => [column, label]);
}

function ColumnList({ step }: StepProps) {
  const [filter, setFilter] = useState<string>();
  const available = step.inputs.map(columnsOf);
  const columns = columnsOfStep(step, available);
  const leftOut = columnsLeftOut(step, columns, available);
  const setColumns = setterOf(step, "columns");
  const change = (index: number, changes: Partial<Column>) =>
    setColumns(
      columns.map((column, other) => (other === index ? { ...column, ...changes } : column)),
    );
  const found = columns.filter(({ name }) =>
    name.toLowerCase().includes(filter?.toLowerCase() ?? ""),
  );
  const shown = new Set(found.slice(0, MOST_SHOWN));

  const sources = ({ name, from }: Column, index: number) => {
    const isMissing = from.some(
      (source, at) => source && available[at]?.length && !columnNamed(source, available[at]),
    );
    const names = [...new Set(from.filter(Boolean))].join(" or ") || "nothing";
    const side =
      step.op === "join" && from.includes(null)
        ? ` of ${step.inputs[from.findIndex(Boolean)] ?? "either"}`
        : "";
    return (
      <Disclosure
        class={isMissing ? "minor invalid" : "minor"}
        summary={`From ${names}${side}${isMissing ? " (missing)" : ""}`}
      >
        {step.inputs.map((input, at) => (
          <ColumnSelect
            key={at}
            label={`${name} from ${input}`}
            columns={available[at] ?? []}
            value={from[at] ?? null}
            allowsNone
            onChange={(source) =>
              change(index, { from: from.map((old, other) => (other === at ? source : old)) })
            }
          />
        ))}
        {step.op === "join" && (
          <small>With both, the right value fills in where the left is empty.</small>
        )}
      </Disclosure>
    );
  };

  return (
    <>
      {columns.length > MOST_SHOWN && (
        <TextField
          label={`Find a column (showing ${shown.size} of ${grouped(columns.length)})`}
          value={filter}
          onChange={setFilter}
        />
      )}
      <Reorderable
        items={columns}
        nameOf={({ name }) => `column ${name}`}
        isShown={(column) => shown.has(column)}
        onMove={(from, to) => setColumns(moved(columns, from, to))}
        onRemove={(index) => setColumns(columns.filter((_, other) => other !== index))}
      >
        {(column, index) => (
          <>
            <TextField
              label={`Name of column ${index + 1}`}
              hidesLabel
              value={column.name}
              placeholder={column.name}
              onChange={(name) => name && change(index, { name })}
            />
            {sources(column, index)}
          </>
        )}
      </Reorderable>
      <div class="row">
        {leftOut.length > 0 && (
          <Menu
            label="Add a column"
            choices={leftOut}
            onChoose={(column) => setColumns([...columns, column])}
          />
        )}
        {step.columns && (
          <button type="button" onClick={() => setColumns(undefined)}>
            Reset columns
          </button>
        )}
      </div>
    </>
  );
}

export function ColumnsEditor({ step }: StepProps) {
  let count = "all";
  if (step.columns) {
    const available = step.inputs.map(columnsOf);
    const leftOut = columnsLeftOut(step, columnsOfStep(step, available), available);
    count = `${grouped(step.columns.length)} chosen, ${grouped(leftOut.length)} left out`;
  }
  return (
    <Disclosure
      class="group"
      summary={
        <>
          Columns <small>{count}</small>
        </>
      }
    >
      <ColumnList step={step} />
    </Disclosure>
  );
}
