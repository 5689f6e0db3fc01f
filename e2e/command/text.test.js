// What depends on the host's libraries: encodings, and the Unicode tables made from Node's.
import assert from "node:assert/strict";
import { test } from "node:test";
import iconv from "iconv-lite";
import { recipeFor } from "../support/product.js";
import { copyOf, folderWith } from "./support.js";

const table = (cells) => `id,text\n${cells.map((cell, id) => `${id},${cell}\n`).join("")}`;

const SAMPLES = [
  ["windows-1252", ["Muñoz", "Peña"]],
  ["windows-1252", ["Søren", "Århus", "Ærø"]],
  ["windows-1252", ["São Paulo", "Conceição"]],
  ["windows-1252", ["€4", "O’Neil", "Größe", "crème brûlée"]],
  ["windows-1252", ["£4.50", "£3.20", "é"]],
  ["windows-1252", ["“hi” – ok…"]],
  ["windows-1250", ["Łukasz Wiśniewski", "Małgorzata Dąbrowska", "Paweł Zieliński"]],
  [
    "windows-1251",
    ["Доставка товара по городу и области", "Оплата при получении на складе компании"],
  ],
  ["shift_jis", ["東京都の本社に商品を送りました", "大阪の支店から注文がありました"]],
  ["utf-16be", ["Łódź", "東京"]],
];

for (const [encoding, cells] of SAMPLES) {
  test(`${cells[0]} is detected in ${encoding}`, (t) => {
    const files = { "a.csv": iconv.encode(table(cells), encoding, { addBOM: true }) };
    assert.equal(
      folderWith(t, files, recipeFor(["a.csv"], [copyOf("a")])).run().stdout,
      table(cells),
    );
  });
}

test("a first accent at row 500,000 is read rightly", (t) => {
  const text = table([...Array(500_000).fill("peg"), "crème"]);
  const folder = folderWith(
    t,
    { "a.csv": iconv.encode(text, "windows-1252") },
    recipeFor(["a.csv"], [copyOf("a")]),
  );
  assert.ok(folder.run().stdout === text);
});

test("a code page is written, and what it lacks stops the run", (t) => {
  const recipe = recipeFor(["a.csv"], [copyOf("a")], { output: { encoding: "windows-1252" } });
  const western = folderWith(t, { "a.csv": table(["€é"]) }, recipe);
  western.run("-o", "out.csv");
  assert.equal(western.read("out.csv", "latin1"), table(["\x80\xe9"]));
  const { status, stdout, stderr } = folderWith(t, { "a.csv": table(["é", "Łódź"]) }, recipe).run();
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /line 3: "Łódź" cannot be written/);
});

test("text sorts as Intl.Collator sorts it", (t) => {
  const letters = [..."aAbeEzZ09 -_.éèÉñøØłßæþαΩάиЙйяאبकिか中가"];
  let seed = 1;
  const letter = () => {
    seed = (seed * 48271) % 2147483647;
    return letters[seed % letters.length];
  };
  const words = Array.from({ length: 5000 }, () => `x${letter()}${letter()}${letter()}x`);
  const sort = { name: "result", op: "sort", inputs: ["a"], keys: [{ column: "text" }] };
  const { stdout } = folderWith(t, { "a.csv": table(words) }, recipeFor(["a.csv"], [sort])).run();
  const sorted = stdout
    .trimEnd()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",")[1]);
  assert.equal(sorted.length, words.length);
  const { compare } = new Intl.Collator("en", { sensitivity: "base" });
  for (let i = 1; i < sorted.length; i++) {
    assert.ok(compare(sorted[i - 1], sorted[i]) <= 0, `${sorted[i - 1]} before ${sorted[i]}`);
  }
});
