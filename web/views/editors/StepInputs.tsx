import { stepReportOf } from "../../state/nodes.ts";
import { recipe } from "../../state/project.ts";
import { addInput, moveInput, removeInputAt } from "../../state/recipe-edits.ts";
import { type Choice, Disclosure, Menu, Select } from "../controls/fields.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Reorderable } from "../controls/Reorderable.tsx";
import { shorten } from "../shorten.ts";
import { editStep, type StepProps } from "./editing.ts";

/** A longer list is folded away, so that the keys stay in view. */
const MOST_LISTED = 5;

export function StepInputs({ step }: StepProps) {
  const { inputs, steps } = recipe.value;
  const nodes = [...inputs, ...steps.slice(0, steps.indexOf(step))].map(
    ({ name }): Choice<string> => [name, shorten(name, 32)],
  );
  const unread = nodes.filter(([name]) => !step.inputs.includes(name));
  const isJoin = step.op === "join";

  const inputSelect = (name: string, at: number) => (
    <Select
      label={isJoin ? `${at === 0 ? "Left" : "Right"} input` : `Input ${at + 1}`}
      hidesLabel={!isJoin}
      value={name}
      choices={nodes}
      onChange={(chosen) => editStep(step, (draft) => draft.inputs.splice(at, 1, chosen))}
    />
  );

  if (isJoin) {
    return (
      <div class="group join-inputs">
        <div data-side="left">{inputSelect(step.inputs[0] ?? "", 0)}</div>
        <button type="button" onClick={() => editStep(step, (draft) => moveInput(draft, 0, 1))}>
          <Icon name="swap" /> Swap
        </button>
        <div data-side="right">{inputSelect(step.inputs[1] ?? "", 1)}</div>
      </div>
    );
  }

  const list = (
    <>
      <Reorderable
        items={step.inputs}
        nameOf={(name) => name}
        onMove={(from, to) => editStep(step, (draft) => moveInput(draft, from, to))}
        onRemove={(at) => editStep(step, (draft) => removeInputAt(draft, at))}
      >
        {(name, at) => (
          <>
            {inputSelect(name, at)}
            {stepReportOf(step.name)?.inputs[at]?.alreadySorted && (
              <small>Already in key order</small>
            )}
          </>
        )}
      </Reorderable>
      {unread.length > 0 && (
        <Menu
          label="Add an input"
          choices={unread}
          onChoose={(name) => editStep(step, (draft) => addInput(draft, name))}
        />
      )}
    </>
  );
  return step.inputs.length > MOST_LISTED ? (
    <Disclosure
      class="group"
      summary={
        <>
          Inputs <small>{step.inputs.length}</small>
        </>
      }
    >
      {list}
    </Disclosure>
  ) : (
    <div class="group">
      <h3>{step.inputs.length > 1 ? "Inputs, in order" : "Input"}</h3>
      {list}
    </div>
  );
}
