import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { defineConfig } from "vite";

const wasmBesideCommand = {
  name: "wasm-beside-command",
  generateBundle() {
    for (const path of [
      "build/wasm/engine.wasm",
      "build/wasm/threaded-engine.js",
      "build/wasm/threaded-engine.wasm",
      "node_modules/@sqlite.org/sqlite-wasm/dist/sqlite3.wasm",
    ]) {
      this.emitFile({ type: "asset", fileName: basename(path), source: readFileSync(path) });
    }
  },
};

// One folder with no dependencies, so that the installed package needs none.
export default defineConfig({
  plugins: [wasmBesideCommand],
  ssr: { noExternal: true },
  build: {
    ssr: "wasm/node/riffle.ts",
    target: "node20",
    outDir: "dist/command",
    ssrEmitAssets: true,
    rolldownOptions: { output: { chunkFileNames: "[name].js" } },
  },
});
