import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, LEFT_JOIN, TWO_FILES, test } from "./fixtures.js";

const CASES = JSON.parse(readFileSync("tests/cases/tutorials.json"));
const caseOf = (id) => CASES.find((other) => other.id === id).expect.csv;

const STUDENTS = "Roll,Student\n1,Amir\n2,Bea\n3,Chen\n4,Dara\n5,Eli\n6,Femi\n";
const demoScript = (...rows) =>
  new RegExp(`\\[MergeDemoOutput\\].*VALUES.*${rows.join(".*")}`, "s");

/** What each page of each lesson gives: a download, or an error. */
const RESULTS = [
  Array(3).fill(caseOf("1-merge")),
  [{ error: /file1\.txt, line 3/ }, { error: /file3\.txt, line 3/ }, caseOf("3-inner")],
  ["Name,Address\n", caseOf("3-inner"), "Name,Address,Amount\nShiv,Mumbai,100\nRaju,Nepal,200\n"],
  [caseOf("4-left"), caseOf("4-left"), caseOf("4-left-swapped")],
  [caseOf("5-full"), caseOf("5-full-key-from-one-side")],
  [
    demoScript(
      ...caseOf("6-sort-then-merge")
        .trim()
        .split("\n")
        .slice(1)
        .map((row) => row.replace(",", ", N'")),
    ),
    demoScript("Swara", "Pratibha", "Nisarg", "Nidhi", "Megha", "Kamlesh"),
    /\(\[MID\], \[Member\]\) VALUES/,
  ],
  Array(2).fill(caseOf("7-employees")),
  [
    ...Array(2).fill(caseOf("8-sorted-at-the-source")),
    caseOf("8-sorted-at-the-source").replace("3,Karthik\n", ""),
  ],
  [
    STUDENTS.replace(/[35].*\n/g, ""),
    STUDENTS,
    STUDENTS,
    "Roll,Student\n4,Dara\n1,Amir\n2,Bea\n6,Femi\n5,Eli\n3,Chen\n",
  ],
  [
    { error: /orders\.csv, line 3/ },
    "Order,Item,Amount\n101,Lamp,39.90\n103,Chair,85.00\n104,Rug,59.50\n",
    'Order,Item,Amount\n101,Lamp,39.90\n102,"Desk, oak",240.00\n103,Chair,85.00\n104,Rug,59.50\n',
  ],
];

const panelOf = (page) => page.getByRole("complementary", { name: "Lesson" });
const laneOf = (page, name) =>
  page.getByRole("dialog").getByRole("region", { name }).locator("tbody tr");

async function openLesson({ page }, number) {
  await page.goto(new URL(`#lesson-${number}`, page.url()).href);
  await expect(panelOf(page)).toContainText(`Lesson ${number} · 1 of`);
}

async function turnPage(riffle, to) {
  await riffle.click("Next");
  await expect(panelOf(riffle.page)).toContainText(`· ${to} of`);
}

/** Steps to the end, and returns all that was said. */
async function narration(riffle) {
  const words = riffle.page.getByRole("dialog").getByRole("status");
  const said = [await words.textContent()];
  while (await riffle.button("Step").isEnabled()) {
    await riffle.click("Step");
    said.push(await words.textContent());
  }
  return said;
}

for (const [index, results] of RESULTS.entries()) {
  test(`lesson ${index + 1} gives its result on every page`, async ({ riffle, page }) => {
    await openLesson(riffle, index + 1);
    await expect(panelOf(page)).toContainText("In SSIS");
    for (const [at, result] of results.entries()) {
      if (at > 0) await turnPage(riffle, at + 1);
      if (result.error) await expect(riffle.error).toContainText(result.error);
      else if (typeof result === "string") expect(await riffle.download()).toBe(result);
      else expect(await riffle.download()).toMatch(result);
    }
    await expect(riffle.button(index === 9 ? "Finish" : "Next lesson")).toBeVisible();
  });
}

test("the learner adds Sham, swaps the inputs and saves a lesson's file", async ({
  riffle,
  page,
}) => {
  await riffle.click("Tutorials");
  await page.getByRole("link", { name: "Left outer join" }).click();
  await riffle.node("file1.txt").click();
  await riffle.click("Edit rows");
  const rows = page.getByRole("textbox", { name: "Edit file1.txt" });
  await rows.fill(`${await rows.inputValue()}Sham,200\n`);
  await riffle.click("Apply");
  await riffle.node("joined").click();
  await riffle.click("Swap");
  expect(await riffle.download()).toBe(caseOf("4-left-swapped"));
  const saved = await riffle.saved(() => riffle.select("Save a lesson file", "file3.txt"));
  expect(saved).toEqual({
    name: "file3.txt",
    text: "Name,Address\nShiv,Mumbai\nRaju,Nepal\nKirk,Mumbai\n",
  });
});

test("a lesson leaves the user's own work as it was", async ({ riffle, page }) => {
  await riffle.drop(TWO_FILES);
  await expect(riffle.downloadButton).toBeEnabled();
  const remembered = () => page.evaluate(() => JSON.stringify(localStorage));
  const before = await remembered();
  await openLesson(riffle, 3);
  await turnPage(riffle, 2);
  expect(await remembered()).toBe(before);
  await riffle.click("Leave the lesson");
  await expect(riffle.node("orders.csv")).toBeVisible();
  expect(await riffle.download()).toBe(LEFT_JOIN);
});

test("lesson 2 shows the order check firing, and Raju lost without it", async ({
  riffle,
  page,
}) => {
  await openLesson(riffle, 2);
  await riffle.click("Watch this step");
  expect((await narration(riffle)).at(-1)).toMatch(/“Raju, 200” belongs before “Shiv, 100”/);
  await riffle.click("Close");
  await turnPage(riffle, 2);
  await riffle.click("Watch it run unchecked");
  expect(await narration(riffle)).toContain("“Raju” of file1 is left out of this inner join.");
  await expect(laneOf(page, "Output")).toHaveText(["ShivMumbai100"]);
  await riffle.click("Close");
  await expect(riffle.downloadButton).toBeDisabled();
});

test("the user's own join can be played", async ({ riffle, page }) => {
  await riffle.drop(TWO_FILES);
  await riffle.click("Watch it join");
  await riffle.click("Play");
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText(
    "“C2” equals “C2”: a match.",
  );
  await riffle.click("Pause");
  await narration(riffle);
  await expect(laneOf(page, "Output")).toHaveCount(5);
  await expect(laneOf(page, "people").last()).toContainText("left out");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in a lesson, in ${colorScheme}`, async ({ riffle, page }) => {
    const expectNothing = async () =>
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await page.emulateMedia({ colorScheme });
    await riffle.click("Tutorials");
    await page.getByRole("link", { name: "Full outer join" }).waitFor();
    await expectNothing();
    await page.getByRole("link", { name: "Full outer join" }).click();
    await expect(riffle.downloadButton).toBeEnabled();
    await expectNothing();
    await riffle.click("Watch this step");
    await narration(riffle);
    await expectNothing();
  });
}
