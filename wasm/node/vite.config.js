import { readFileSync } from "node:fs";
import { defineConfig } from "vite";

const engineBesideCommand = {
  name: "engine-beside-command",
  generateBundle() {
    const source = readFileSync("build/wasm/engine.wasm");
    this.emitFile({ type: "asset", fileName: "engine.wasm", source });
  },
};

// One folder with no dependencies, so that the installed package needs none.
export default defineConfig({
  plugins: [engineBesideCommand],
  ssr: { noExternal: true },
  build: {
    ssr: "wasm/node/riffle.ts",
    target: "node20",
    outDir: "dist/command",
    ssrEmitAssets: true,
    rolldownOptions: { output: { chunkFileNames: "[name].js" } },
  },
});
