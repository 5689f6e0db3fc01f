// `riffle import`: from an SSIS package and flat files to the bytes that its destination holds.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Package, TUTORIAL_FILES, tutorialJoin, withDerivedColumn } from "../support/packages.js";
import { recipeFor } from "../support/product.js";
import { copyOf, folderWith } from "./support.js";

function imported(t, built, files = TUTORIAL_FILES, ...args) {
  const folder = folderWith(t, { ...files, "p.dtsx": String(built) });
  const { status, stdout, stderr } = folder.riffle("import", "p.dtsx", ...args);
  writeFileSync(join(folder.path, "recipe.json"), stdout);
  return { ...folder, status, recipe: stdout, said: stderr, rows: () => folder.run().stdout };
}

const lines = (...rows) => rows.map((row) => `${row}\r\n`).join("");

test("the tutorial's merge", (t) => {
  const built = new Package();
  const sorted = ["file1.txt", "file2.txt"].map((file) =>
    built.sort(`Sort ${file}`, built.flatFileSource(file, file, ["Name", "Amount"]), { Name: 1 }),
  );
  built.flatFileDestination("Out", "merged.txt", built.stack("Merge", "Merge", sorted));
  assert.equal(
    imported(t, built).rows(),
    lines("Name,Amount", "Asha,300", "Raju,200", "Sham,200", "Shiv,100", "Vikram,400"),
  );
});

for (const [name, joinType, rows] of [
  ["inner", 2, ["Raju,Nepal,200", "Shiv,Mumbai,100"]],
  ["left", 1, ["Kirk,Mumbai,", "Raju,Nepal,200", "Shiv,Mumbai,100"]],
  ["full", 0, ["Kirk,Mumbai,", "Raju,Nepal,200", ",,200", "Shiv,Mumbai,100"]],
]) {
  for (const version of [6, 8]) {
    test(`the tutorial's ${name} join, in format ${version}`, (t) => {
      assert.equal(
        imported(t, tutorialJoin(joinType, version)).rows(),
        lines("Name,Address,Amount", ...rows),
      );
    });
  }
}

test("a key has its column's type, direction and flags", (t) => {
  const sortedBy = (column, position, options) => {
    const built = new Package();
    const source = built.flatFileSource("In", "a.txt", [column]);
    built.flatFileDestination("Out", "b.txt", built.sort("Sort", source, { k: position }, options));
    return imported(t, built, { "a.txt": "k\n2\n10\nb\nB\n1\n" }).rows();
  };
  assert.equal(sortedBy("k:i4", 1), lines("k", 1, 2, 10, "b", "B"));
  assert.equal(
    sortedBy("k", -1, { flags: 1, EliminateDuplicates: true }),
    lines("k", "b", 2, 10, 1),
  );
});

test("Union All maps columns, and the destination decides their order", (t) => {
  const built = new Package();
  const sources = [
    built.flatFileSource("A", "file1.txt", ["Name", "Amount"]),
    built.flatFileSource("B", "file2.txt", ["Who", "Sum"]),
  ];
  const all = built.stack("UnionAll", "All", sources, { Who: "Name", Sum: "Amount" });
  built.flatFileDestination("Out", "b.txt", all, { delimiter: "|" }, ["Amount", "Note", "Name"]);
  assert.equal(
    imported(t, built).rows(),
    lines("Amount|Note|Name", "100||Shiv", "200||Raju", "200||Sham", "300||Asha", "400||Vikram"),
  );
});

const NO_HEADER = { ColumnNamesInFirstDataRow: undefined };
for (const [name, reading, text, writing, expected] of [
  ["quotes are text without a qualifier", {}, 'a,b\n"x,5"\n', {}, 'a,b\r\n"x,5"\r\n'],
  [
    "a qualifier goes around every value",
    { qualifier: "'" },
    "a,b\n'x,y',\n",
    { qualifier: '"' },
    '"a","b"\r\n"x,y",""\r\n',
  ],
  [
    "a delimiter in a value is never bare",
    { delimiter: ";" },
    "a;b\nx,y;1\n",
    {},
    'a,b\r\n"x,y",1\r\n',
  ],
  [
    "the package names the columns",
    { ...NO_HEADER, HeaderRowsToSkip: 1 },
    "title\rx,1\ry\r",
    {},
    "a,b\r\nx,1\r\ny,\r\n",
  ],
  ["a header's own order is believed", {}, "B,A\n1,x\n", {}, "a,b\r\nx,1\r\n"],
  ["data rows are skipped", { DataRowsToSkip: 1 }, "a,b\nx,1\ny,2\n", NO_HEADER, "y,2\r\n"],
  ["an empty file has its columns", {}, "", {}, "a,b\r\n"],
  [
    "ragged right to fixed width",
    { Format: "RaggedRight", widths: [3, 0] },
    "a  b\nx  12\n",
    { Format: "FixedWidth", widths: [2, 3] },
    "a b  x 12 ",
  ],
]) {
  test(`layouts: ${name}`, (t) => {
    const built = new Package();
    built.flatFileDestination(
      "Out",
      "b.txt",
      built.flatFileSource("In", "a.txt", ["a", "b"], reading),
      writing,
    );
    assert.equal(imported(t, built, { "a.txt": text }).rows(), expected);
  });
}

test("every byte of a code page passes through", (t) => {
  const built = new Package();
  const layout = { CodePage: 1252 };
  built.flatFileDestination(
    "Out",
    "b.txt",
    built.flatFileSource("In", "a.txt", ["a"], layout),
    layout,
  );
  const text = lines(
    "a",
    `x,${String.fromCharCode(...Array.from({ length: 128 }, (_, at) => 128 + at))}`,
  );
  const { run, read } = imported(t, built, { "a.txt": Buffer.from(text, "latin1") });
  assert.equal(run("-o", "b.txt").status, 0);
  assert.equal(read("b.txt", "latin1"), text);
});

test("a Multicast may feed one component twice", (t) => {
  const built = new Package();
  const source = built.flatFileSource("In", "file2.txt", ["Name", "Amount"]);
  const copies = ["A", "B"].map((name) => built.passThrough("Multicast", name, source));
  built.flatFileDestination("Out", "b.txt", built.stack("UnionAll", "All", copies));
  assert.equal(
    imported(t, built).rows(),
    lines("Name,Amount", "Asha,300", "Vikram,400", "Asha,300", "Vikram,400"),
  );
});

test("a surplus field is a bad row", (t) => {
  const { run } = imported(t, tutorialJoin(2), {
    ...TUTORIAL_FILES,
    "file1.txt": "Name,Amount\nShiv,1,000\n",
  });
  assert.match(run().stderr, /file1\.txt, line 2/);
});

test("a workbook's sheet is read", (t) => {
  const built = new Package();
  built.flatFileDestination(
    "Out",
    "b.txt",
    built.excelSource("In", "book.xlsx", "March", ["Name"]),
  );
  const output = { table: "March" };
  const folder = imported(t, built, {
    ...TUTORIAL_FILES,
    "copy.json": JSON.stringify(recipeFor(["file2.txt"], [copyOf("file2")], { output })),
  });
  folder.riffle("run", "copy.json", "-o", "book.xlsx");
  assert.equal(folder.rows(), lines("Name", "Asha", "Vikram"));
});

test("a database source asks for an export, and nothing of its connection is repeated", (t) => {
  const built = new Package();
  const sources = [
    built.databaseSource("Table", ["Name"], { AccessMode: 0, OpenRowset: "[dbo].[Staff]" }),
    built.databaseSource("Query", ["Name"], { AccessMode: 2, SqlCommand: "EXEC x 'hunter2'" }),
  ];
  built.flatFileDestination("Out", "b.txt", built.stack("UnionAll", "All", sources));
  const dump =
    "CREATE TABLE Other (x INT); CREATE TABLE Staff (Name TEXT); INSERT Staff VALUES ('Bo')";
  const { recipe, said, run } = imported(t, built, { "dump.sql": dump, "Query.csv": "Name\nAl\n" });
  assert.match(said, /"dbo\.Staff".*"Staff\.csv"/);
  assert.doesNotMatch(recipe + said, /hunter2|db\.example|\bann\b/);
  assert.equal(run("--input", "Table=dump.sql").stdout, lines("Name", "Bo", "Al"));
});

test("several destinations are a choice, and what is not supported is named", (t) => {
  const choose = (...args) =>
    imported(
      t,
      withDerivedColumn(),
      { ...TUTORIAL_FILES, "Add tax.csv": "Amount,Name\n2,Z\n1,Y\n" },
      ...args,
    );
  const unchosen = choose();
  assert.deepEqual([unchosen.status, unchosen.recipe], [1, ""]);
  assert.match(unchosen.said, /--flow: "Load\/Taxed", "Load\/Plain"/);

  const before = choose("--flow", "add tax");
  assert.match(before.said, /"Add tax" in data flow "Load": .*DerivedColumn is not supported/);
  assert.equal(before.rows(), "Name,Amount\nShiv,100\nRaju,200\nSham,200\n");
  assert.equal(choose("--flow", "Taxed").rows(), lines("Name,Amount", "Y,1", "Z,2"));
  assert.match(choose("--flow", "Nothing").said, /no data flow or component "Nothing"/);
});

test("entities are never expanded", (t) => {
  const text = String(tutorialJoin(2))
    .replace("?>", '?><!DOCTYPE x [<!ENTITY e SYSTEM "own.txt">]>')
    .replace("joined.txt", "&e;");
  const { recipe, said } = imported(t, text, { "own.txt": "private" });
  assert.match(recipe, /&e;/);
  assert.doesNotMatch(recipe + said, /private/);
});

for (const [text, message] of [
  [String(tutorialJoin(2)).slice(0, 900), /p\.dtsx: It is not XML, or is cut short/],
  [String(tutorialJoin(2, 3)), /format version "3".*Upgrade/],
  ["<html></html>", /not an SSIS package/],
  ["<EncryptedData></EncryptedData>", /encrypted/],
  [String(tutorialJoin(7)), /"Merge Join" in data flow "Load": Its JoinType/],
]) {
  test(`a package is refused with ${message}`, (t) => {
    const { status, said } = imported(t, text);
    assert.equal(status, 1);
    assert.match(said, message);
  });
}
