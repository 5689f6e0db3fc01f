// What happens to files that the user drops, picks or pastes.
import type { Input, Operation, Recipe } from "../../wasm/engine/recipe.ts";
import { callEngine } from "../engine/client.ts";
import { engineFailure } from "../engine/execution.ts";
import { announcement, mishap } from "./announcements.ts";
import { type Binding, baseName, bindByName, bindRenamed, stemOf } from "./binding.ts";
import { commit, EMPTY_PROJECT, type Project, project, rememberedRecipe, undo } from "./project.ts";
import { addInput, unusedName } from "./recipe-edits.ts";

const LARGEST_RECIPE_BYTES = 16e6;

let queue = Promise.resolve();

/** Each change asks the engine and then builds on the project, so they must not overlap. */
function inTurn(change: () => Promise<void>): Promise<void> {
  queue = queue.then(change).catch((error) => {
    mishap.value = engineFailure(error);
  });
  return queue;
}

const propose = (inputs: Input[], files: Project["files"], operation?: Operation) =>
  callEngine((api) =>
    api.propose(
      inputs,
      inputs.map(({ name }) => files.get(name)),
      operation,
    ),
  );

async function guessed(base: Project, operation?: Operation): Promise<Project> {
  const { recipe, files } = base;
  const proposed = await propose(recipe.inputs, files, operation);
  const steps = proposed.map(({ step }) => step);
  // A file that cannot be read is in no proposal. Running it is what shows why.
  const unread = recipe.inputs
    .map(({ name }) => name)
    .filter((name) => !steps.some((step) => step.inputs.includes(name)));
  if (unread.length > 0) {
    const inputs = [...steps.slice(-1).map(({ name }) => name), ...unread];
    steps.push({ name: unusedName("stacked", { ...recipe, steps }), op: "union", inputs });
  }
  const reasons = new Map(proposed.map(({ step, reason }) => [step.name, reason]));
  return { ...base, recipe: { ...recipe, steps }, origin: "guessed", reasons };
}

/** Puts a new input into a flow that the user has shaped: with its like, or joined on at the end. */
async function connect(recipe: Recipe, input: Input, files: Project["files"]): Promise<void> {
  for (const step of recipe.steps.filter(({ op }) => op !== "join")) {
    const sibling = recipe.inputs.find(({ name }) => step.inputs.includes(name));
    if (sibling && (await propose([sibling, input], files))[0]?.step.op === "merge") {
      return addInput(step, input.name);
    }
  }
  const join = (await propose(recipe.inputs, files, "join")).at(-1)?.step;
  const inputs = [...recipe.steps.slice(-1).map(({ name }) => name), input.name];
  const isJoinable = join?.op === "join" && join.inputs[1] === input.name;
  const name = unusedName(isJoinable ? "joined" : "stacked", recipe);
  recipe.steps.push(isJoinable ? { ...join, name, inputs } : { name, op: "union", inputs });
}

async function withNewInputs(base: Project, added: File[]): Promise<Project> {
  const recipe = structuredClone(base.recipe);
  const files = new Map(base.files);
  if (base.origin === "guessed") recipe.steps = [];
  for (const file of added) {
    const input = { name: unusedName(stemOf(file.name), recipe), file: file.name };
    recipe.inputs.push(input);
    files.set(input.name, file);
    if (base.origin !== "guessed") await connect(recipe, input, files);
  }
  const grown = { ...base, recipe, files };
  return base.origin === "guessed" ? guessed(grown) : { ...grown, origin: "edited" };
}

/** Gives inputs their files. The recipe takes on the name of a file that stands in for another. */
export function withBinding(base: Project, { bound, spare }: Binding): Project {
  const inputs = base.recipe.inputs.map((input) => {
    const name = bound.get(input.name)?.name;
    return name === undefined || name === baseName(input.file) ? input : { ...input, file: name };
  });
  const spareFiles = bound.size < inputs.length ? spare : [];
  return { ...base, recipe: { ...base.recipe, inputs }, files: bound, spareFiles };
}

function bindWaiting(base: Project, binding: Binding): Binding {
  const { inputs } = base.recipe;
  const byName = bindByName(inputs, binding);
  const result = bindRenamed(inputs, byName);
  const swaps = inputs.flatMap(({ name, file }) =>
    result.bound.has(name) && !byName.bound.has(name)
      ? `${result.bound.get(name)?.name} for ${baseName(file)}`
      : [],
  );
  if (swaps.length > 0) announcement.value = { text: `Using ${swaps.join(", ")}.` };
  return result;
}

async function addData(added: File[]): Promise<void> {
  const base = project.value;
  const renewed = bindByName(base.recipe.inputs, { bound: new Map(), spare: added });
  const binding = bindWaiting(base, {
    bound: new Map([...base.files, ...renewed.bound]),
    spare: renewed.spare,
  });
  const isWaiting = binding.bound.size < base.recipe.inputs.length;
  const kept = withBinding(base, { ...binding, spare: [...base.spareFiles, ...binding.spare] });

  if (base.origin === "remembered" && binding.bound.size === 0) {
    commit(await withNewInputs(EMPTY_PROJECT, added));
    const run = () => commit({ ...kept, origin: "edited" });
    announcement.value = {
      text: "Started a new flow.",
      action: { label: "Use the last one", run },
    };
    return;
  }
  commit(isWaiting || binding.spare.length === 0 ? kept : await withNewInputs(kept, binding.spare));

  const replacing = [...renewed.bound].flatMap(([name, file]) =>
    base.files.has(name) ? file : [],
  );
  if (replacing.length === 0) return;
  const run = () => inTurn(async () => commit(await withNewInputs(base, added)));
  const text = `Replaced ${replacing.map(({ name }) => name).join(", ")}.`;
  announcement.value = { text, action: { label: "Keep both", run } };
}

async function openRecipe(text: string, place: string, added: File[]): Promise<void> {
  mishap.value = await callEngine((api) => api.check({ recipe: text, place }));
  if (mishap.value) return;
  const base: Project = { ...EMPTY_PROJECT, recipe: JSON.parse(text), origin: "supplied" };
  const { files, spareFiles } = project.value;
  const pool = added.length > 0 ? added : [...new Set([...files.values(), ...spareFiles])];
  const binding = bindWaiting(base, { bound: new Map(), spare: pool });
  const next = withBinding(base, binding);
  commit(next);
  if (added.length > 0 && binding.spare.length > next.spareFiles.length) {
    announcement.value = {
      text: `The recipe does not use ${binding.spare.map(({ name }) => name).join(", ")}.`,
    };
  }
}

/** A damaged recipe must still be taken for one, so that its error can name the line. */
async function recipeIn(file: File): Promise<string | undefined> {
  if (!/\.(json|riffle)$/i.test(file.name) || file.size > LARGEST_RECIPE_BYTES) return undefined;
  const text = await file.text();
  return /"(riffle|steps)"\s*:/.test(text) || /recipe/i.test(file.name) ? text : undefined;
}

/** Takes data files, a recipe, or both together. */
export function addFiles(added: File[]): Promise<void> {
  return inTurn(async () => {
    if (added.length === 0) return;
    mishap.value = undefined;
    announcement.value = undefined;
    for (const file of added) {
      const text = await recipeIn(file);
      if (text !== undefined)
        return openRecipe(
          text,
          file.name,
          added.filter((other) => other !== file),
        );
    }
    await addData(added);
  });
}

export function addPastedText(text: string): Promise<void> {
  const name = `${unusedName("pasted", project.value.recipe)}.txt`;
  return addFiles([new File([text], name)]);
}

/** Replaces the project with a guess for these files. */
export const startWith = (added: File[]) =>
  inTurn(async () => commit(await withNewInputs(EMPTY_PROJECT, added)));

/** Guesses the flow again, for the files of `base`. */
export const guessAgain = (base: Project, operation?: Operation) =>
  inTurn(async () => commit(await guessed(base, operation)));

export function startOver(): void {
  commit(EMPTY_PROJECT);
  mishap.value = undefined;
  announcement.value = { text: "Cleared the flow.", action: { label: "Undo", run: undo } };
}

export function restoreRemembered(): Promise<void> {
  return inTurn(async () => {
    const text = rememberedRecipe();
    if (!text || (await callEngine((api) => api.check({ recipe: text })))) return;
    commit({ recipe: JSON.parse(text), origin: "remembered" });
  });
}
