import { recipeFor } from "../support/product.js";
import { expect, tableOf, test } from "./fixtures.js";

const activeCell = (page) => page.locator("#active-cell");

test("the grid reaches the last of 50 million rows", async ({ riffle, page }) => {
  const union = { name: "all", op: "union", inputs: [...Array(100).fill("digits"), "end"] };
  await riffle.drop({
    "recipe.json": JSON.stringify(recipeFor(["digits.csv", "end.csv"], [union])),
    "digits.csv": tableOf("n", 500_000, (i) => i % 10),
    "end.csv": "n\nlast\n",
  });
  await expect(page.getByText("50,000,001 rows, 1 column")).toBeVisible({ timeout: 90_000 });

  await riffle.grid.evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect(riffle.grid.getByRole("gridcell", { name: "last" })).toBeInViewport({ ratio: 0.9 });
  await expect(riffle.grid.getByRole("columnheader", { name: "n", exact: true })).toBeInViewport();

  await riffle.type("Go to row", "31,415,928");
  await expect(activeCell(page)).toHaveText("7");
  await page.keyboard.press("ArrowUp");
  await expect(activeCell(page)).toHaveText("6");
  await riffle.grid.hover();
  await page.mouse.wheel(0, -56);
  await expect(riffle.grid.getByRole("rowheader").first()).toHaveText("31,415,925");
});

test("the grid reaches the last of 2,000 columns", async ({ riffle, page }) => {
  const line = (prefix) => Array.from({ length: 2000 }, (_, i) => `${prefix}${i + 1}`).join(",");
  await riffle.drop({ "wide.csv": tableOf(line("column "), 3, (row) => line(`${row}-`)) });
  await expect(page.getByText("3 rows, 2,000 columns")).toBeVisible();
  await riffle.grid.press("ControlOrMeta+End");
  await expect(activeCell(page)).toHaveText("2-2000");
  await expect(activeCell(page)).toBeInViewport({ ratio: 0.9 });
  await expect(riffle.grid.getByRole("rowheader", { name: "3" })).toBeInViewport();
});

test("cells are selected and copied by keyboard, and a key's spaces can be seen", async ({
  riffle,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await riffle.drop({ "a.csv": 'name,note\nann ,"two\nlines"\nbo\u00a0b,x\n' });
  await expect(riffle.downloadButton).toBeEnabled();
  await expect(riffle.grid.getByRole("gridcell")).toHaveText([
    "ann·",
    "two↵lines",
    "boU+00A0b",
    "x",
  ]);
  for (const key of ["Shift+ArrowRight", "Shift+ArrowDown", "ControlOrMeta+c"])
    await riffle.grid.press(key);
  await expect(page.getByText("Copied 4 cells")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'ann \t"two\nlines"\nbo\u00a0b\tx',
  );
});
