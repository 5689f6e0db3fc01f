// SSIS packages in, and SQL out.
import { TUTORIAL_FILES, tutorialJoin, withDerivedColumn } from "../support/packages.js";
import { expect, TWO_FILES, test } from "./fixtures.js";

test("a package asks for its files, and runs", async ({ riffle, page }) => {
  await riffle.drop({ "Package.dtsx": String(tutorialJoin(2)) });
  await expect(page.getByText("The recipe needs its files")).toBeVisible();
  await riffle.drop(TUTORIAL_FILES);
  expect(await riffle.saved(() => riffle.downloadButton.click())).toEqual({
    name: "joined.txt",
    text: "Name,Address,Amount\r\nRaju,Nepal,200\r\nShiv,Mumbai,100\r\n",
  });
  await riffle.unfold("differs from SSIS");
  await expect(page.getByText("The sort is stable")).toBeVisible();
});

test("a package with several results offers a choice", async ({ riffle, page }) => {
  await riffle.drop({ "Package.dtsx": String(withDerivedColumn()), ...TUTORIAL_FILES });
  await page.getByRole("button", { name: /Load\/Add tax/ }).click();
  await expect(page.getByText("DerivedColumn is not supported, and is not run")).toBeVisible();
  expect(await riffle.download()).toBe("Name,Amount\nShiv,100\nRaju,200\nSham,200\n");

  await riffle.click("Run another part");
  await page.getByRole("button", { name: /Load\/Taxed/ }).click();
  await expect(page.getByText("The recipe needs its files")).toBeVisible();
  await riffle.drop({ "Add tax.json": '[{"Name": "Z", "Amount": 1}]' });
  expect(await riffle.download()).toBe("Name,Amount\r\nZ,1\r\n");
});

test("a damaged package changes nothing", async ({ riffle }) => {
  await riffle.drop(TWO_FILES);
  await riffle.drop({ "Package.dtsx": "<DTS:Executable" });
  await expect(riffle.error).toContainText("Package.dtsx: It is not XML");
  await expect(riffle.downloadButton).toBeEnabled();
});

test("a flow and a lesson are shown as SQL", async ({ riffle, page, server }) => {
  const sql = page.getByRole("textbox", { name: "SQL" });
  await riffle.drop(TWO_FILES);
  await riffle.click("Show as SQL");
  await expect(sql).toHaveValue(/FROM \[orders\] AS l\nLEFT JOIN \[people\] AS r/);
  await riffle.select("Database", "Spark SQL");
  await expect(sql).toHaveValue(/FROM `orders` AS l/);
  await riffle.click("Close");

  await page.goto(`${server.url}#lesson-3`);
  await riffle.click("Show the T-SQL");
  await expect(sql).toHaveValue(/INNER JOIN \[file1\]/);
});
