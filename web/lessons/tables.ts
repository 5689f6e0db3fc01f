import type { Key, Step } from "../../wasm/engine/recipe.ts";
import { flow, keys, type Lesson } from "./lesson.ts";

const table = (file: string, name: string) => ({ name, file, table: name });

const sort = (name: string, input: string, by: Key[]): Step => ({
  name,
  op: "sort",
  inputs: [input],
  keys: by,
});

const DEMO_SCRIPT = `CREATE TABLE MergeDemo1 (MID INT, MName VARCHAR(10));
INSERT INTO MergeDemo1 VALUES (1, 'Nisarg'), (4, 'Megha'), (5, 'Swara');

CREATE TABLE MergeDemo2 (MID INT, MName VARCHAR(10));
INSERT INTO MergeDemo2 VALUES (2, 'Kamlesh'), (3, 'Pratibha'), (6, 'Nidhi');
`;

const demo = (by: Key[], more: Partial<Step> = {}) =>
  flow(
    [table("demo.sql", "MergeDemo1"), table("demo.sql", "MergeDemo2")],
    [
      sort("sort 1", "MergeDemo1", by),
      sort("sort 2", "MergeDemo2", by),
      { name: "merged", op: "merge", inputs: ["sort 1", "sort 2"], keys: by, ...more },
    ],
    { file: "MergeDemoOutput.sql", table: "MergeDemoOutput" },
  );

const STAFF_SCRIPT = `CREATE TABLE tbl_Merge_Employee (
  EMPCODE INT PRIMARY KEY, EMPNAME VARCHAR(50), EMPGRADE VARCHAR(1)
);
INSERT INTO tbl_Merge_Employee VALUES
  (1, 'Joydeep Das', 'A'),
  (2, 'Sukamal Jana', 'A'),
  (3, 'Sangram Jit', 'B'),
  (4, 'Debayan Biswas', 'C');

CREATE TABLE tbl_Merge_Dept (EMPCODE INT PRIMARY KEY, EMPDEPT VARCHAR(50));
INSERT INTO tbl_Merge_Dept VALUES
  (1, 'Development'),
  (2, 'Development'),
  (3, 'Implementation'),
  (4, 'Support');
`;

const MERGER_SCRIPT = `CREATE TABLE Merger1 (Empid INT, EmpName VARCHAR(50));
INSERT INTO Merger1 VALUES (1, 'Arun'), (3, 'Karthik'), (4, 'Amit'), (6, 'Vinoth');

CREATE TABLE Merger2 (Empid INT, EmpName VARCHAR(50));
INSERT INTO Merger2 VALUES (2, 'Vijay'), (3, 'Karthik'), (5, 'Ruthesh'), (7, 'Ruthra');
`;

const mergers = (more: Partial<Step> = {}) =>
  flow(
    ["Merger1", "Merger2"].map((name) => ({
      name,
      file: "mergers.sql",
      query: `SELECT Empid, EmpName FROM ${name} ORDER BY Empid`,
      sorted: true,
    })),
    [{ name: "merged", op: "merge", inputs: ["Merger1", "Merger2"], keys: keys("Empid"), ...more }],
  );

export const TABLE_LESSONS: Lesson[] = [
  {
    title: "Sort, then merge two tables",
    summary: "Two tables into a third, with several keys and an alias.",
    pages: [
      {
        files: { "demo.sql": DEMO_SCRIPT },
        recipe: demo(keys("MID")),
        text: "A script of CREATE TABLE and INSERT stands for the database. Each of its tables is sorted by MID, and the merge interleaves them into six rows. Download gives a script that creates and fills MergeDemoOutput.",
        ssis: "Two OLE DB Sources, a Sort after each, a Merge and an OLE DB Destination.",
        watch: "checked",
      },
      {
        recipe: demo([{ column: "MName", descending: true }, { column: "MID" }]),
        text: "Now there are two keys: MName from Z to A, and MID where names are equal. The merge has the same keys as the sorts before it.",
        task: "Change the direction of the merge's first key.",
        ssis: "Sort Type and Sort Order in the Sort editor. A descending key has a negative SortKeyPosition.",
      },
      {
        recipe: demo(keys("MID"), {
          columns: [{ name: "MID" }, { name: "Member", from: "MName" }],
        }),
        text: "Under Columns, any step can pick, order and rename what it writes. Here MName leaves the merge as Member.",
        ssis: "Output Alias in the Sort editor, or Output Column Name in the Merge editor.",
      },
    ],
  },
  {
    title: "Join employees to departments",
    summary: "Two sorted tables, joined into a text file.",
    pages: [
      {
        files: { "staff.sql": STAFF_SCRIPT },
        recipe: flow(
          [table("staff.sql", "tbl_Merge_Employee"), table("staff.sql", "tbl_Merge_Dept")],
          [
            sort("employees", "tbl_Merge_Employee", keys("EMPCODE")),
            sort("departments", "tbl_Merge_Dept", keys("EMPCODE")),
            {
              name: "joined",
              op: "join",
              type: "inner",
              inputs: ["employees", "departments"],
              keys: keys("EMPCODE"),
            },
          ],
          { file: "MergeResult.txt" },
        ),
        text: "These tables share only EMPCODE, so they are joined and not merged. Each employee gains a department, and the four rows are saved as MergeResult.txt.",
        ssis: "A Sort after each OLE DB Source, a Merge Join on EMPCODE and a Flat File Destination.",
        watch: "checked",
      },
      {
        text: "The numbers on the arrows count the rows that pass. Four go in on each side and four come out, so every row found exactly one match.",
        task: "Select a table, choose Edit rows, and add an employee with a new code. Compare the inner join with the left one.",
        ssis: "The row counts that the designer shows on its paths while a package runs.",
      },
    ],
  },
  {
    title: "Sorted at the source",
    summary: "ORDER BY in place of a Sort, and what becomes of duplicates.",
    pages: [
      {
        files: { "mergers.sql": MERGER_SCRIPT },
        recipe: mergers(),
        text: "Each input is a query that ends in ORDER BY Empid, so its mark of being sorted is true and no Sort step is needed.",
        task: "Select Merger1 to see its query. Make it ORDER BY EmpName, and the check stops the run.",
        ssis: "Data access mode: SQL command, with IsSorted true and SortKeyPosition 1 on Empid.",
      },
      {
        recipe: mergers(),
        text: "Karthik is in both tables, and so twice among the eight rows. A merge keeps duplicates, as UNION ALL does.",
        watch: "checked",
      },
      {
        recipe: mergers({ distinct: true }),
        text: "To keep one row for each key, turn on “Keep only the first row of each key” under More options, as it is now. Riffle says how many rows that drops.",
        ssis: "A Sort after the Merge, with “Remove rows with duplicate sort values”.",
      },
    ],
  },
];
