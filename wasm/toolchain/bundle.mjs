// Makes dist: the page, riffle.html, the service worker, the command, and their licences.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { LicenceList } from "./licences.mjs";
import { root } from "./shell.mjs";

const PAGE = join(root, "dist/page");

function pageFiles() {
  return readdirSync(PAGE, { recursive: true })
    .filter((file) => statSync(join(PAGE, file)).isFile())
    .sort()
    .map((file) => ({
      url: file.replaceAll(sep, "/"),
      revision: createHash("sha256")
        .update(readFileSync(join(PAGE, file)))
        .digest("hex"),
    }));
}

export async function bundle(toolchainPrefix) {
  const { build } = await import("vite");
  const licences = new LicenceList();
  const run = (options) =>
    build({
      logLevel: "warn",
      plugins: [licences.plugin()],
      worker: { plugins: () => [licences.plugin()] },
      ...options,
    });
  const buildServiceWorker = (files) =>
    run({
      configFile: false,
      define: { PAGE_FILES: JSON.stringify(files) },
      build: {
        outDir: PAGE,
        emptyOutDir: false,
        rolldownOptions: {
          input: "web/offline/worker/service-worker.ts",
          output: { format: "iife", entryFileNames: "[name].js" },
        },
      },
    });

  await run({ configFile: "wasm/node/vite.config.js" });
  await run({ configFile: "web/vite.config.js" });
  await run({ configFile: "web/vite.config.js", mode: "one-file" });

  // The service worker lists the licences among its files, so its own are added ahead of it.
  licences.addPackages(
    "workbox-core",
    "workbox-precaching",
    "workbox-routing",
    "workbox-strategies",
  );
  const text = licences.text(toolchainPrefix);
  writeFileSync(join(PAGE, "licences.txt"), text);
  const oneFile = readFileSync(join(root, "build/one-file/index.html"), "utf8");
  writeFileSync(
    join(PAGE, "riffle.html"),
    `${oneFile}\n<!--\n${text.replace(/--!?>/g, "- ->")}-->\n`,
  );
  await buildServiceWorker(pageFiles());
}
