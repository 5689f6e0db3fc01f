import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { RIFFLE, recipeFor } from "../support/product.js";
import { expect, LEFT_JOIN, ORDERS, PEOPLE, TWO_FILES, test } from "./fixtures.js";

const JOIN = {
  name: "joined",
  op: "join",
  inputs: ["orders", "people"],
  type: "left",
  keys: [{ column: "customer" }],
};
const RECIPE = JSON.stringify(recipeFor(Object.keys(TWO_FILES), [JOIN]));

test("a saved recipe runs on new files, in the page and in the command alike", async ({
  riffle,
}, info) => {
  await riffle.drop(TWO_FILES);
  await riffle.check(/^Inner/);
  await riffle.click("Ignore letter case");
  const { text } = await riffle.saved(() => riffle.click("Save recipe"));
  await riffle.click("New");

  const files = {
    "recipe.json": text,
    "orders.csv": "order,customer,total\n8,c2,7\n9,C1,6\n",
    "people.csv": PEOPLE,
  };
  for (const [name, content] of Object.entries(files))
    writeFileSync(info.outputPath(name), content);
  await riffle.pick(Object.keys(files).map((name) => info.outputPath(name)));
  const expected = "order,customer,total,name,zip\n8,c2,7,Ana,01067\n";
  expect(await riffle.download()).toBe(expected);
  const options = { encoding: "utf8", stdio: "pipe" };
  expect(
    execFileSync(process.execPath, [RIFFLE, "run", info.outputPath("recipe.json")], options),
  ).toBe(expected);
});

test("a renamed file and a missing column are re-mapped in place", async ({ riffle }) => {
  await riffle.drop({
    "recipe.json": RECIPE,
    "Orders March 2027.csv": ORDERS,
    "x.csv": "a\n",
    "staff.csv": PEOPLE.replace("customer", "who"),
  });
  await expect(riffle.downloadButton).toBeDisabled();
  await riffle.select("File for people.csv", "staff.csv");
  await expect(riffle.error).toContainText('There is no column "customer"');
  await riffle.select("Key 1 in staff", "who");
  expect(await riffle.download()).toBe(LEFT_JOIN);
});

test("two inputs with one base name are never bound to one file", async ({ riffle, page }) => {
  const inputs = [
    { name: "orders", file: "old/data.csv" },
    { name: "people", file: "new/data.csv" },
  ];
  await riffle.drop({
    "recipe.json": JSON.stringify(recipeFor([], [JOIN], { inputs })),
    "data.csv": ORDERS,
  });
  await expect(page.getByText("The recipe needs its files")).toBeVisible();
  await expect(riffle.downloadButton).toBeDisabled();
});

test("a malformed recipe names its line, and changes nothing", async ({ riffle }) => {
  await riffle.drop(TWO_FILES);
  await riffle.drop({ "job.json": '{\n"riffle": 1,\n"steps" []}' });
  await expect(riffle.error).toContainText("job.json, line 3");
  expect(await riffle.download()).toBe(LEFT_JOIN);
});

test("changes are undone and redone", async ({ riffle, page }) => {
  await riffle.drop(TWO_FILES);
  await riffle.check(/^Only right/);
  await riffle.click("Undo");
  expect(await riffle.download()).toBe(LEFT_JOIN);
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  expect(await riffle.download()).toBe("customer,name,zip\nC9,Cé,9\n");
});

test("settings survive a reload, and file contents do not", async ({ riffle, page }) => {
  await riffle.drop(TWO_FILES);
  await riffle.check(/^Only right/);
  await expect(riffle.downloadButton).toBeEnabled();
  await page.reload();
  await expect(page.getByText("Your last flow is still here")).toBeVisible();
  expect(
    await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }])),
  ).not.toMatch(/Ana|C7/);
  await riffle.drop({ "orders (1).csv": ORDERS, "people.csv": PEOPLE });
  expect(await riffle.download()).toBe("customer,name,zip\nC9,Cé,9\n");

  await page.reload();
  await riffle.drop({ "other.csv": "n\n2\n1\n" });
  expect(await riffle.download()).toBe("n\n1\n2\n");
});

test("a file dropped again takes its own place, unless both are wanted", async ({ riffle }) => {
  await riffle.drop({ "export.csv": "n\n1\n" });
  await riffle.drop({ "export.csv": "n\n2\n" });
  expect(await riffle.download()).toBe("n\n2\n");
  await riffle.click("Keep both");
  expect(await riffle.download()).toBe("n\n1\n2\n");
});

test("a file that stands in for another gives the input its name, and none is left out in silence", async ({
  riffle,
}) => {
  const union = { name: "all", op: "union", inputs: ["jan", "feb"], sourceColumn: "month" };
  const recipe = JSON.stringify(recipeFor(["jan.csv", "feb.csv"], [union]));
  await riffle.drop({
    "recipe.json": recipe,
    "feb.csv": "n\n2\n",
    "mar.csv": "n\n3\n",
    "apr.csv": "n\n4\n",
  });
  await riffle.select("File for jan.csv", "mar.csv");
  expect(await riffle.download()).toBe("n,month\n3,mar\n2,feb\n");
  await riffle.click("Add to the flow");
  expect(await riffle.download()).toBe("n,month\n3,mar\n2,feb\n4,apr\n");
});

test("a newer export replaces a join's input, or is stacked with it", async ({ riffle }) => {
  await riffle.drop(TWO_FILES);
  await riffle.check(/^Only left/);
  await riffle.drop({ "orders (1).csv": "order,customer,total\n9,C0,1\n" });
  expect(await riffle.download()).toBe("order,customer,total\n9,C0,1\n");
  await riffle.click("Keep both");
  expect(await riffle.download()).toBe("order,customer,total\n9,C0,1\n5,C5,1.00\n2,c9,3.00\n");
});

test("a chosen operation holds when a file is added", async ({ riffle }) => {
  await riffle.drop({ "a.csv": "n\n3\n", "b.csv": "n\n2\n" });
  await riffle.check("Union All");
  await riffle.drop({ "c.csv": "n\n1\n" });
  expect(await riffle.download()).toBe("n\n3\n2\n1\n");
});

test("a click on Download also ends the typing of a name", async ({ riffle, page }) => {
  await riffle.drop(TWO_FILES);
  await riffle.click("Output options");
  await expect(riffle.downloadButton).toBeEnabled();
  await page.getByLabel("File name").fill("mine.csv");
  expect(await riffle.saved(() => riffle.downloadButton.click())).toEqual({
    name: "mine.csv",
    text: LEFT_JOIN,
  });
});
