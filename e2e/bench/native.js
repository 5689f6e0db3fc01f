// Native DuckDB and Polars. The clock starts once each has been loaded, and they use every core.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { installEnvironment } from "../../wasm/toolchain/install.mjs";

const scriptFor = (setUp, job) => `
import resource, sys, time
output, *paths = sys.argv[1:]
${setUp}
started = time.perf_counter()
${job}
unit = 1 if sys.platform == "darwin" else 1024
print(time.perf_counter() - started, unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)`;

export async function openNativePeers() {
  const python = join(await installEnvironment("peers"), "bin", "python");
  const print = (script, ...args) =>
    execFileSync(python, ["-c", script, ...args], { encoding: "utf8" }).trim();

  async function run(setUp, job, paths, output) {
    rmSync(output, { force: true });

    const [seconds, peakBytes] = print(scriptFor(setUp, job), output, ...paths)
      .split(" ")
      .map(Number);
    return { seconds, peakBytes };
  }

  return {
    versions: print(
      "import duckdb, polars; print(f'DuckDB {duckdb.__version__}, Polars {polars.__version__}')",
    ),

    /** The output's ending picks its format. */
    runDuckDb: (paths, sql, output) =>
      run(
        "import duckdb\ndatabase = duckdb.connect()\ndatabase.execute('SET enable_progress_bar = false')",
        `database.execute(${JSON.stringify(`COPY (${sql}) TO '${output}'`)})`,
        paths,
        output,
      ),

    /** `frame` is made from `a` and `b`. Only the id is parsed, so every value stays as it is. */
    runPolars: (paths, frame, output, engine) =>
      run(
        "import polars as pl",
        `a, b = (pl.scan_csv(path, infer_schema=False, schema_overrides={"customer_id": pl.Int64})
        for path in (paths[0], paths[-1]))
(${frame}).sink_csv(output, engine="${engine}")`,
        paths,
        output,
      ),
  };
}
