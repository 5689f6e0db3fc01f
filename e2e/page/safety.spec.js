import { existsSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, ORDERS, TWO_FILES, test } from "./fixtures.js";

test("the page requests nothing but its own static files", async ({
  riffle,
  page,
  context,
  server,
}) => {
  const requests = [];
  context.on("request", (request) => requests.push(request));
  await page.reload();
  await riffle.drop(TWO_FILES);
  await riffle.download();
  expect(requests.map((request) => request.url()).join()).toContain(".wasm");
  for (const request of requests) {
    const path = request.url().replace(server.url, "dist/page/");
    expect([request.method(), existsSync(path)], request.url()).toEqual(["GET", true]);
  }
});

test("the policy allows no eval and no other origin", async ({ riffle, page }) => {
  await riffle.downloadButton.waitFor();
  const policy = await page
    .locator("meta[http-equiv=Content-Security-Policy]")
    .getAttribute("content");
  const sources = new Set(policy.split("; ").flatMap((rule) => rule.split(" ").slice(1)));
  expect(policy).toContain("default-src 'none'");
  expect([...sources].sort()).toEqual(["'none'", "'self'", "'wasm-unsafe-eval'"]);
});

test("markup in cells, headers and file names stays text", async ({ riffle, page }) => {
  const markup = "<b id=injected>x";
  await riffle.drop({
    [`${markup}.csv`]: `key,${markup}\n${markup},${markup}\n`,
    "__proto__.csv": "key,constructor\nother,1\n",
  });
  await expect(riffle.downloadButton).toBeEnabled();
  await expect(riffle.grid.getByRole("gridcell").first()).toHaveText(markup);
  await expect(riffle.grid.getByRole("columnheader").nth(2)).toContainText(markup);
  await expect(page.getByText("NO ROWS MATCH")).toContainText(markup);
  await riffle.node("<b id=").click();
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("formula cells are asked about before they are saved", async ({ riffle }) => {
  await riffle.drop({ "a.csv": "id,note\n1,=2+2\n2,-5\n" });
  for (const [answer, cell] of [
    ["Save guarded CSV", "'=2+2"],
    ["Save exact CSV", "=2+2"],
  ]) {
    await riffle.downloadButton.click();
    expect((await riffle.saved(() => riffle.click(answer))).text).toBe(
      `id,note\n1,${cell}\n2,-5\n`,
    );
  }
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
]) {
  test(`axe finds no violation: ${colorScheme}, ${width} px`, async ({ riffle, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    async function expectAccessible(whenShown) {
      await whenShown.waitFor();
      const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
      const { violations } = await new AxeBuilder({ page }).withTags(tags).analyze();
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        width,
      );
    }
    await expectAccessible(riffle.button("Choose files"));
    await riffle.drop(TWO_FILES);
    for (const section of ["Matching options", "Columns", "More options", "rows in"])
      await riffle.unfold(section);
    await expectAccessible(page.getByText("5 rows, 5 columns"));
    await riffle.node("people.csv").click();
    await expectAccessible(page.getByText("3 rows, 3 columns"));
    await riffle.click("Edit rows");
    await expectAccessible(page.getByRole("dialog"));
    await page.keyboard.press("Escape");
    await riffle.click("Output options");
    await riffle.drop({ "orders.csv": `${ORDERS}6,"C2\n` });
    await expectAccessible(riffle.error);
  });
}
