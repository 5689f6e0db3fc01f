import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import readWorkbook from "read-excel-file/node";

import { copy, expect, LEFT_JOIN, ORDERS, PEOPLE, savedAs, TWO_FILES, test } from "./fixtures.js";

async function downloadPath(riffle, action = () => riffle.downloadButton.click()) {
  const [download] = await Promise.all([riffle.page.waitForEvent("download"), action()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

for (const ending of ["xlsx", "sqlite", "sql", "json", "jsonl", "parquet"]) {
  test(`a ${ending} file joins a gzipped CSV, and the result is saved as one`, async ({
    riffle,
  }) => {
    const people = test.info().outputPath("people.csv.gz");
    writeFileSync(people, gzipSync(PEOPLE));
    await riffle.pick([savedAs(`orders.${ending}`, ORDERS), people]);
    expect(await riffle.download()).toBe(LEFT_JOIN);

    await riffle.click("Output options");
    await riffle.type("File name", `joined.${ending}`);
    const saved = await downloadPath(riffle);
    expect(readFileSync(saved, "utf8")).not.toBe(LEFT_JOIN);
    expect(copy(saved)).toBe(LEFT_JOIN);
  });
}

test("no library is fetched for CSV", async ({ riffle, page }) => {
  const fetched = [];
  page.context().on("request", (request) => request.serviceWorker() || fetched.push(request.url()));
  await page.reload();
  await riffle.drop(TWO_FILES);
  await riffle.download();
  expect(fetched.join()).toMatch(/engine/);
  expect(fetched.join()).not.toMatch(/sqlite|zip|parquet/);
});

test("a pasted script gives its two tables, and a query can take a table's place", async ({
  riffle,
  page,
}) => {
  await riffle.click("Paste");
  await page.getByRole("textbox").fill(`create table Staff (Id int, Name varchar(9))
    insert into Staff values (2, ‘Bo’), (1, ‘Ana’)
    create table Desks (Id int, Floor int) insert into Desks values (1, 4), (2, 7)`);
  await riffle.click("Add as an input");
  expect(await riffle.download()).toBe("Id,Name,Floor\n1,Ana,4\n2,Bo,7\n");

  await riffle.node("Desks").click();
  await riffle.click("Use a query");
  await page
    .getByRole("textbox", { name: "Query" })
    .fill("SELECT Id, Floor * 10 AS Room FROM Desks");
  await riffle.click("Apply");
  await expect(page.getByRole("columnheader", { name: "Room" })).toBeVisible();
  expect(await riffle.download()).toBe("Id,Name,Room\n1,Ana,40\n2,Bo,70\n");
});

test("a join is saved as a sheet for each side, and each sheet can be read", async ({
  riffle,
  page,
}) => {
  await riffle.drop(TWO_FILES);
  await riffle.click("Output options");
  await riffle.select("Format", "Excel workbook");
  await page.getByLabel("A sheet for each side").check();
  const path = await downloadPath(riffle);
  const sheets = await readWorkbook(path);
  expect(sheets.map(({ sheet, data }) => [sheet, data.length - 1])).toEqual([
    ["Matched", 3],
    ["Only left", 2],
    ["Only right", 1],
    ["Summary", 2],
  ]);

  await riffle.click("New");
  await riffle.pick([path]);
  await riffle.node("result.xlsx").click();
  await riffle.select("Sheet", "Only right");
  await expect(riffle.node("Only right")).toBeVisible();
  expect(await riffle.download()).toBe("customer,name,zip\nC9,Cé,9\n");
});

test("formula cells can be saved in a workbook, where they stay text", async ({ riffle }) => {
  await riffle.drop({ "a.csv": "id,note\n1,=A1\n" });
  await riffle.downloadButton.click();
  const path = await downloadPath(riffle, () => riffle.click("Save as Excel"));
  expect((await readWorkbook(path))[0].data[1]).toEqual([1, "=A1"]);
});

test("fixed widths are proposed, and adjusted on the ruler", async ({ riffle, page }) => {
  await riffle.drop({ "stock.txt": "idab  item\n01XY  tack\n02ZZ  peg\n" });
  expect(await riffle.download()).toBe("idab,item\n01XY,tack\n02ZZ,peg\n");
  await riffle.node("stock.txt").click();
  const lines = page.locator(".ruler pre");
  const { width } = await lines.boundingBox();
  await lines.click({ position: { x: (width / 10) * 3, y: 8 } });
  await page.getByRole("slider", { name: "End of column 1" }).press("ArrowLeft");
  await expect(page.getByLabel("Widths")).toHaveValue("2, 4, 0");
  await page.getByRole("slider", { name: "End of column 2" }).dblclick();
  await expect(page.getByLabel("Widths")).toHaveValue("2, 0");
});

test("a large converted copy leaves the disk with its flow", async ({ riffle }) => {
  await riffle.drop({ "a.jsonl": `{"id":1,"text":"${"x".repeat(1000)}"}\n`.repeat(12_000) });
  await expect(riffle.downloadButton).toBeEnabled();
  expect((await riffle.temporaryFolders()).length).toBeGreaterThan(1);
  await riffle.click("New");
  await expect.poll(riffle.temporaryFolders).toEqual([]);
});
