import type { Operation, Step } from "../../../wasm/engine/recipe.ts";
import { addFiles } from "../../state/intake.ts";
import { columnsOf } from "../../state/nodes.ts";
import { editRecipe, recipe } from "../../state/project.ts";
import { unusedName } from "../../state/recipe-edits.ts";
import { select } from "../../state/selection.ts";
import { FileButton } from "../controls/FileButton.tsx";
import { Menu } from "../controls/fields.tsx";
import { Icon } from "../controls/Icon.tsx";
import { firstKeyFor } from "../editors/columns.ts";
import { PasteButton } from "../shell/PasteButton.tsx";
import { ALL_OPERATIONS, OPERATIONS } from "./operations.ts";

/** The new step reads the result so far and, if it takes two, a file that nothing reads yet. */
function addStep(op: Operation): void {
  const { inputs, steps } = recipe.value;
  const unread = inputs.find(({ name }) => !steps.some((step) => step.inputs.includes(name)));
  const nodes = [steps.at(-1) ?? inputs[0], op === "sort" ? undefined : (unread ?? inputs.at(-1))];
  const step: Step = {
    name: unusedName(OPERATIONS[op].stem, recipe.value),
    op,
    inputs: nodes.flatMap((node) => node?.name ?? []),
  };
  if (op === "join") step.type = "left";
  if (op !== "union") step.keys = [firstKeyFor(step.inputs.map(columnsOf))];
  editRecipe((draft) => draft.steps.push(step));
  select(step.name);
}

export function AddMenu() {
  return (
    <div class="add-menu">
      <FileButton multiple onFiles={addFiles}>
        <Icon name="add" /> Add files
      </FileButton>
      <PasteButton />
      <Menu
        label="Add a step"
        choices={ALL_OPERATIONS.map((op) => [op, OPERATIONS[op].title] as const)}
        onChoose={addStep}
      />
    </div>
  );
}
