import type { Step } from "../../../wasm/engine/recipe.ts";
import { Checkbox, Disclosure, Select, TextField } from "../controls/fields.tsx";
import { type StepProps, setterOf } from "./editing.ts";

function JoinOptions({ step }: StepProps) {
  const [left, right] = step.inputs;
  return (
    <>
      <Select<Step["matches"]>
        label="When a key repeats"
        value={step.matches === "all" ? undefined : (step.matches ?? undefined)}
        choices={[
          [undefined, "Keep every combination"],
          ["first", `Take the first row of ${right} (lookup)`],
          ["pair", "Pair rows off in order (reconcile)"],
        ]}
        onChange={setterOf(step, "matches")}
      />
      <Select<Step["expect"]>
        label="Stop unless"
        value={step.expect ?? undefined}
        choices={[
          [undefined, "The result is of a sensible size"],
          ["one-to-one", "Keys are unique in both"],
          ["many-to-one", `Keys are unique in ${right}`],
          ["one-to-many", `Keys are unique in ${left}`],
          ["many-to-many", "Never stop (many-to-many)"],
        ]}
        onChange={setterOf(step, "expect")}
      />
      <Select<Step["order"]>
        label="Row order"
        value={step.order === "left" ? "left" : undefined}
        choices={[
          [undefined, "By key"],
          ["left", `As in ${left}`],
        ]}
        onChange={setterOf(step, "order")}
      />
      <TextField
        label="Add a column that says both, left or right"
        placeholder="Its name"
        value={step.indicatorColumn}
        onChange={setterOf(step, "indicatorColumn")}
      />
    </>
  );
}

export function StepOptions({ step }: StepProps) {
  const { op } = step;
  return (
    <Disclosure class="group" summary="More options">
      {op === "join" && <JoinOptions step={step} />}
      {(op === "sort" || op === "merge") && (
        <Checkbox
          label="Keep only the first row of each key"
          hint="SSIS: EliminateDuplicates"
          checked={step.distinct}
          onChange={setterOf(step, "distinct")}
        />
      )}
      {op !== "union" && (
        <Checkbox
          label="Empty keys match each other"
          hint="SSIS: TreatNullsAsEqual"
          checked={step.emptyKeysMatch}
          onChange={setterOf(step, "emptyKeysMatch")}
        />
      )}
      {(op === "merge" || op === "union") && (
        <TextField
          label="Add a column that names each row's input"
          placeholder="Its name"
          value={step.sourceColumn}
          onChange={setterOf(step, "sourceColumn")}
        />
      )}
    </Disclosure>
  );
}
