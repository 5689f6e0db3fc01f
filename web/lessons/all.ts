import { FLAT_FILE_LESSONS } from "./flat-files.ts";
import type { Lesson } from "./lesson.ts";
import { MIXED_LESSONS } from "./mixed-sources.ts";
import { TABLE_LESSONS } from "./tables.ts";

/** A lesson's link has its position, so new ones go at the end. */
export const LESSONS: Lesson[] = [...FLAT_FILE_LESSONS, ...TABLE_LESSONS, ...MIXED_LESSONS];
