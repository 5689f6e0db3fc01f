import { signal } from "@preact/signals";
import type { Diagnostic } from "../../wasm/engine/report.ts";

export interface Announcement {
  text: string;
  action?: { label: string; run(): void };
}

/** Something that the page did on its own, told once. */
export const announcement = signal<Announcement | undefined>(undefined);

/** A failure outside any run: a recipe that would not open, or a file that would not save. */
export const mishap = signal<Diagnostic | undefined>(undefined);

export function announce(text: string, label?: string, run?: () => void): void {
  announcement.value = { text, ...(label && run && { action: { label, run } }) };
}
