// Each input's first rows.
import { type Signal, signal } from "@preact/signals";
import type { Input } from "../../wasm/engine/recipe.ts";
import type { Preview } from "../../wasm/engine/report.ts";
import { callEngine } from "../engine/client.ts";
import { engineFailure } from "../engine/execution.ts";
import { numbered } from "../engine/numbered-files.ts";
import { files } from "./project.ts";

const cache = new WeakMap<File, Map<string, Signal<Preview | undefined>>>();

/** Undefined until the engine answers, and the caller is then told as by any signal. */
export function previewOf(input: Input): Preview | undefined {
  const file = files.value.get(input.name);
  if (!file) return undefined;
  const ofFile = cache.get(file) ?? new Map<string, Signal<Preview | undefined>>();
  cache.set(file, ofFile);
  const settings = JSON.stringify(input);
  if (!ofFile.has(settings)) {
    const preview = signal<Preview | undefined>(undefined);
    ofFile.set(settings, preview);
    // Bad rows are for the run to report. Here they should not hide the good ones.
    callEngine((api) => api.preview({ ...input, badRows: "set-aside" }, numbered([file])))
      .catch((error) => ({ rows: [], error: engineFailure(error) }))
      .then((answer) => {
        preview.value = answer;
      });
  }
  return ofFile.get(settings)?.value;
}
