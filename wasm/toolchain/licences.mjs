// Gathers the licence of everything that the build puts into dist.
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { root, TaskError } from "./shell.mjs";

/** The conda packages whose code is compiled into the engine. */
const COMPILED_IN = [
  "emscripten",
  "fast_float",
  "fmt",
  "libboost-headers",
  "nlohmann_json",
  "rapidjson",
  "xsimd",
];

const RUNTIME_LIBRARIES = { musl: "libc/musl/COPYRIGHT", "libc++": "libcxx/LICENSE.TXT" };

const UNICODE = `The engine's character tables are derived from Unicode data. Copyright (c) Unicode, Inc.
It is used under the Unicode License v3: https://www.unicode.org/license.txt`;

const textsIn = (folder, files) =>
  files
    .map((file) => join(folder, file))
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, "utf8").trim())
    .join("\n\n");

/** conda leaves licences in its download cache, which may be emptied, so they are copied out. */
export function keepCondaLicences(prefix) {
  for (const file of readdirSync(join(prefix, "conda-meta")).filter((name) =>
    name.endsWith(".json"),
  )) {
    const { name, extracted_package_dir: unpacked } = JSON.parse(
      readFileSync(join(prefix, "conda-meta", file)),
    );
    const kept = join(prefix, "licences", name);
    if (COMPILED_IN.includes(name) && !existsSync(kept))
      cpSync(join(unpacked, "info/licenses"), kept, { recursive: true });
  }
}

function npmEntry(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json")));
  const files = readdirSync(folder, { recursive: true }).filter((file) =>
    /^(dist.)?(licen[cs]e|copying)/i.test(file),
  );
  if (files.length === 0 && !license) throw new TaskError(`${name} states no licence.`);
  const text =
    textsIn(folder, files) || `By ${author?.name ?? author}, under the ${license} licence.`;
  return [`${name} ${version} (${license})`, text];
}

export class LicenceList {
  folders = new Set();

  /** For Vite. It notes each npm package that has code in a bundle. */
  plugin() {
    return {
      name: "note-packages",
      renderChunk: (_, { moduleIds }) => {
        for (const id of moduleIds) {
          const [folder] = /^[^\0].*node_modules\/(@[^/]+\/)?[^/]+/.exec(id) ?? [];
          if (folder) this.folders.add(folder);
        }
      },
    };
  }

  addPackages(...names) {
    for (const name of names) this.folders.add(join(root, "node_modules", name));
  }

  text(prefix) {
    keepCondaLicences(prefix);
    const emscripten = readdirSync(join(prefix, "lib")).find((name) =>
      name.startsWith("emscripten-"),
    );
    const entries = [
      ["Riffle (MIT)", textsIn(root, ["LICENSE"])],
      ...[...this.folders].sort().map(npmEntry),
      ...COMPILED_IN.map((name) => {
        const folder = join(prefix, "licences", name);
        return [name, textsIn(folder, readdirSync(folder, { recursive: true }))];
      }),
      ...Object.entries(RUNTIME_LIBRARIES).map(([name, file]) => [
        name,
        textsIn(join(prefix, "lib", emscripten, "system/lib"), [file]),
      ]),
      ["Unicode", UNICODE],
    ];
    return entries
      .map(([title, text]) => `${title}\n${"=".repeat(title.length)}\n\n${text}\n`)
      .join("\n\n");
  }
}
