#!/usr/bin/env node
import { constants } from "node:os";
import { version } from "../../package.json";
import { HostFailure } from "../engine/host.ts";
import { clearProgress, say } from "./terminal.ts";
import { USAGE, UsageError } from "./usage.ts";

async function main(args: string[]): Promise<number> {
  if (args.includes("--help") || args.includes("-h")) {
    process.stdout.write(USAGE);
  } else if (args.includes("--version")) {
    console.log(version);
  } else if (args[0] === "run") {
    return (await import("./run.ts")).run(args.slice(1));
  } else if (args[0] === "import") {
    return (await import("./translate.ts")).importPackage(args.slice(1));
  } else if (args[0] === "sql") {
    return (await import("./translate.ts")).printSql(args.slice(1));
  } else {
    await (await import("./serve.ts")).serve(args);
  }
  return 0;
}

// Exiting, rather than being killed, lets unfinished output files be removed.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => {
    clearProgress();
    process.exit(128 + constants.signals[signal]);
  });
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  if (error instanceof UsageError) {
    say("error", error.message);
    process.stderr.write(`\n${USAGE}`);
  } else {
    say("error", error instanceof HostFailure ? `${error.message} ${error.remedy}` : String(error));
  }
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
