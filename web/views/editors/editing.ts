import type { Input, Step } from "../../../wasm/engine/recipe.ts";
import { editRecipe } from "../../state/project.ts";
import { setField } from "../../state/recipe-edits.ts";

export interface StepProps {
  step: Step;
}

export function editStep({ name }: Step, edit: (draft: Step) => void): void {
  editRecipe((draft) => {
    const step = draft.steps.find((other) => other.name === name);
    if (step) edit(step);
  });
}

/** A change handler that sets, or removes, one field of the step. */
export const setterOf =
  <K extends keyof Step>(step: Step, field: K) =>
  (value: Step[K] | undefined) =>
    editStep(step, (draft) => setField(draft, field, value));

export function editInput({ name }: Input, edit: (draft: Input) => void): void {
  editRecipe((draft) => {
    const input = draft.inputs.find((other) => other.name === name);
    if (input) edit(input);
  });
}

export const inputSetterOf =
  <K extends keyof Input>(input: Input, field: K) =>
  (value: Input[K] | undefined) =>
    editInput(input, (draft) => setField(draft, field, value));
