// What the npm scripts do. Usage: node tasks.mjs TASK...
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { installChromium, installFirefox } from "./browser.mjs";
import { bundle } from "./bundle.mjs";
import { checkNode, installPackages, installToolchain } from "./install.mjs";
import { root, run, TaskError } from "./shell.mjs";

let toolchain;

const npx = (...args) => run("npx", ["--no", "--", ...args]);

const filesIn = (folders, pattern) =>
  folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((file) => pattern.test(file))
      .map((file) => join(folder, file)),
  );

const cppFiles = () => filesIn(["core", "tests", "wasm"], /\.[ch]pp$/);

async function compile(kind, ...targets) {
  const folder = `build/${kind}`;
  const configure = ["-S.", `-B${folder}`, "-GNinja", `-DRIFFLE_TOOLCHAIN=${toolchain.prefix}`];
  if (kind === "wasm") {
    await toolchain.run("emcmake", ["cmake", ...configure]);
  } else {
    const native = ["-DCMAKE_CXX_COMPILER=clang++", `-DRIFFLE_FIND_RACES=${kind === "races"}`];
    await toolchain.run("cmake", [...configure, ...native]);
  }
  await toolchain.run("ninja", [
    "-C",
    folder,
    "-k0",
    "-j",
    String(availableParallelism()),
    ...targets,
  ]);
}

// The bindings compile only for WebAssembly, and clang-tidy must be told where its headers are.
async function tidy() {
  const sysroot = join(toolchain.prefix, "lib", "emscripten-4.0.9", "cache", "sysroot");
  const forWasm = [
    ...["--", "-std=c++23", "--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`],
    ...[
      "--no-default-config",
      "-msimd128",
      "-Icore",
      "-idirafter",
      join(toolchain.prefix, "include"),
    ],
    ...[
      "-isystem",
      join(sysroot, "include", "c++", "v1"),
      "-isystem",
      join(sysroot, "include", "compat"),
    ],
  ];
  const units = JSON.parse(readFileSync(join(root, "build/native/compile_commands.json"), "utf8"));
  const queue = [...units.map(({ file }) => file), ...filesIn(["wasm/bindings"], /\.cpp$/)];
  const failures = [];
  const work = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      const flags = file.startsWith("wasm") ? forWasm : ["-p", "build/native"];
      await toolchain
        .run("clang-tidy", ["--quiet", "--config-file=.clang-tidy", file, ...flags])
        .catch(() => failures.push(file));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures.length > 0) throw new TaskError(`clang-tidy objects to ${failures.join(", ")}`);
}

/** The tests that sort, merge or join, with helpers. They expect the same bytes as without. */
const testWithThreads = (kind) =>
  run(join(root, `build/${kind}/tests/core_tests`), ["--source-file=*/flow/*,*/ops/*,*/crew_*"], {
    env: { ...process.env, RIFFLE_TEST_HELPERS: "2", TSAN_OPTIONS: "halt_on_error=1" },
  });

const tasks = {
  engine: () => compile("wasm", "engine", "threaded-engine"),

  bundle: () => bundle(toolchain.prefix),

  build: () => runTasks("engine", "bundle"),

  browser: installChromium,

  async format() {
    await toolchain.run("clang-format", ["-i", ...cppFiles()]);
    await npx("biome", "check", "--write");
  },

  async lint() {
    await toolchain.run("clang-format", ["--dry-run", "--Werror", ...cppFiles()]);
    await npx("biome", "ci", "--error-on-warnings");
    for (const project of ["web", "web/offline/worker", "wasm/browser", "wasm/node"])
      await npx("tsc", "-p", project);
  },

  tidy,

  async "test-native"() {
    await compile("native", "core_tests");
    await run(join(root, "build/native/tests/core_tests"), []);
    await testWithThreads("native");
  },

  async "test-races"() {
    await compile("races", "core_tests");
    await testWithThreads("races");
  },

  async "test-wasm"() {
    await compile("wasm", "core_tests");
    await run(process.execPath, ["build/wasm/tests/core_tests.cjs"]);
  },

  async fuzz() {
    const targets = readdirSync(join(root, "tests/fuzz"))
      .filter((file) => file.endsWith(".cpp"))
      .map((file) => file.replace(".cpp", ""));
    await compile("native", ...targets);
    const runs = process.env.RIFFLE_FUZZ_RUNS ?? "10000";
    for (const target of targets) {
      // libFuzzer cuts a seed that is longer than its limit.
      const seeds = join(root, "tests/fuzz/seeds", target);
      const longest = Math.max(
        512,
        ...readdirSync(seeds).map((seed) => readFileSync(join(seeds, seed)).length),
      );
      const corpus = `build/native/corpus/${target}`;
      mkdirSync(join(root, corpus), { recursive: true });
      await run(join(root, "build/native/tests", target), [
        ...[
          "-seed=1",
          `-runs=${runs}`,
          `-max_len=${longest}`,
          "-verbosity=0",
          "-print_funcs=0",
          "-print_final_stats=1",
        ],
        ...["-artifact_prefix=build/native/", corpus, seeds],
      ]);
    }
  },

  "test-command": () =>
    run(process.execPath, ["--test", ...filesIn(["e2e/command"], /\.test\.js$/)]),

  "test-page": () => npx("playwright", "test", "--config", "e2e/playwright.config.js"),

  async "test-firefox"() {
    const env = { ...process.env, RIFFLE_FIREFOX: await installFirefox() };
    await run(process.execPath, ["--test", ...filesIn(["e2e/firefox"], /\.test\.js$/)], { env });
  },

  test: () =>
    runTasks(
      ...["build", "browser", "lint", "test-native", "test-races", "test-wasm", "fuzz", "tidy"],
      ...["test-command", "test-page", "test-firefox"],
    ),
};

async function runTasks(...names) {
  for (const name of names) {
    if (!Object.hasOwn(tasks, name)) {
      throw new TaskError(
        `There is no task "${name}". Choose from: ${Object.keys(tasks).join(", ")}`,
      );
    }
    console.log(`\n== ${name}`);
    await tasks[name]();
  }
}

try {
  checkNode();
  toolchain = await installToolchain();
  await installPackages();
  await runTasks(...process.argv.slice(2));
} catch (error) {
  if (!(error instanceof TaskError)) throw error;
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}
