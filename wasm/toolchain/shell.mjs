import { spawn } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** A failure that needs its message shown, and no stack trace. */
export class TaskError extends Error {}

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Runs a program from the project's root, with its output shown, and rejects if it fails. */
export function run(program, args, options = {}) {
  return new Promise((resolve, reject) => {
    spawn(program, args, { cwd: root, stdio: "inherit", ...options })
      .on("error", (error) => reject(new TaskError(`Could not run ${program}: ${error.message}`)))
      .on("close", (status) =>
        status === 0
          ? resolve()
          : reject(new TaskError(`Failed: ${[program, ...args].join(" ").slice(0, 200)}`)),
      );
  });
}
