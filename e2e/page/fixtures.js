import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { RIFFLE, servePage } from "../support/product.js";

export { expect };

export const ORDERS =
  "order,customer,total\n1,C7,9.50\n2,c9,3.00\n3,C2,0.10\n4,C7,4.25\n5,C5,1.00\n";
export const PEOPLE = "customer;name;zip\nC2;Ana;01067\nC7;Bo, Jr.;00420\nC9;Cé;9\n";
export const TWO_FILES = { "orders.csv": ORDERS, "people.csv": PEOPLE };
export const LEFT_JOIN = `order,customer,total,name,zip
3,C2,0.10,Ana,01067
5,C5,1.00,,
1,C7,9.50,"Bo, Jr.",00420
4,C7,4.25,"Bo, Jr.",00420
2,c9,3.00,,
`;

export const tableOf = (header, count, lineAt) =>
  `${header}\n${Array.from({ length: count }, (_, i) => `${lineAt(i)}\n`).join("")}`;

/** Has the command copy a file's rows, and returns what it printed. */
export function copy(file, ...args) {
  const recipe = test.info().outputPath("copy.json");
  const steps = [{ name: "rows", op: "union", inputs: ["a"] }];
  writeFileSync(recipe, JSON.stringify({ riffle: 1, inputs: [{ name: "a", file }], steps }));
  return execFileSync(process.execPath, [RIFFLE, "run", recipe, ...args], { encoding: "utf8" });
}

export function savedAs(name, csv) {
  const [source, path] = ["source.csv", name].map((file) => test.info().outputPath(file));
  writeFileSync(source, csv);
  copy(source, "-o", path);
  return path;
}

/** The page, in the words of someone using it. */
export class Riffle {
  constructor(page) {
    this.page = page;
    this.downloadButton = page.getByRole("button", { name: /^Download/ });
    this.error = page.getByRole("alert");
    this.grid = page.getByRole("grid");
  }

  /** Drops files, given as {name: text}, on the page. */
  async drop(files) {
    await this.downloadButton.waitFor();
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, text] of entries) transfer.items.add(new File([text], name));
      return transfer;
    }, Object.entries(files));
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  pick = (paths) => this.page.locator("input[type=file]").first().setInputFiles(paths);
  button = (name) => this.page.getByRole("button", { name, exact: true });
  click = (name) => this.button(name).click();
  select = (label, option) =>
    this.page.getByLabel(label, { exact: true }).selectOption({ label: option });
  check = (name) => this.page.getByRole("radio", { name }).check();
  unfold = (text) => this.page.locator("summary", { hasText: text }).first().click();
  node = (name) => this.page.getByRole("region", { name: "Flow" }).getByRole("button", { name });

  async type(label, text) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  /** What `action` makes the browser save. */
  async saved(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = await download.path();
    return { name: download.suggestedFilename(), text: readFileSync(path, "utf8") };
  }

  download = async () => (await this.saved(() => this.downloadButton.click())).text;

  /** The folders that jobs have in OPFS. */
  temporaryFolders = () =>
    this.page.evaluate(async () =>
      Array.fromAsync((await navigator.storage.getDirectory()).keys()),
    );
}

export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixture's needs from it.
    async ({}, use) => {
      const server = await servePage();
      await use(server);
      server.stop();
    },
    { scope: "worker" },
  ],

  riffle: async ({ page, server }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(server.url);
    await use(new Riffle(page));
    expect(faults).toEqual([]);
  },
});
