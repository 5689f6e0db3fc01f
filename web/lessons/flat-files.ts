import type { Step } from "../../wasm/engine/recipe.ts";
import { flow, keys, type Lesson } from "./lesson.ts";

const AMOUNTS = "Name,Amount\nShiv,100\nRaju,200\n";
const AMOUNTS_WITH_SHAM = `${AMOUNTS}Sham,200\n`;
const MORE_AMOUNTS = "Name,Amount\nAsha,300\nVikram,400\n";
const ADDRESSES = "Name,Address\nShiv,Mumbai\nRaju,Nepal\nKirk,Mumbai\n";

const MERGE: Step = {
  name: "merged",
  op: "merge",
  inputs: ["file1", "file2"],
  keys: keys("Name", "Amount"),
};

const joinStep = (options: Partial<Step>): Step => ({
  name: "joined",
  op: "join",
  inputs: ["file3", "file1"],
  keys: keys("Name"),
  ...options,
});

const join = (options: Partial<Step>) => flow(["file3.txt", "file1.txt"], [joinStep(options)]);

const markedSorted = (name: string) => ({ name, file: `${name}.txt`, sorted: true });

export const FLAT_FILE_LESSONS: Lesson[] = [
  {
    title: "Merge two flat files",
    summary: "Four rows from two files, in key order.",
    pages: [
      {
        files: { "file1.txt": AMOUNTS, "file2.txt": MORE_AMOUNTS },
        recipe: flow(["file1.txt", "file2.txt"], [MERGE]),
        text: "Two files have the same columns. A merge puts all of their rows into one list, ordered by the keys: Name first, and Amount where names are equal.",
        task: "Select a file in the diagram to see its rows, then select the merge again.",
        ssis: "Two Flat File Sources into a Merge. The order of the keys is each column's SortKeyPosition.",
      },
      {
        text: "A merge looks only at the top row of each input, takes the lower one, and moves on in that input. That is why it can work through files of any size, and why its inputs must be in order.",
        watch: "checked",
      },
      {
        text: "The result has all four rows. Nothing is matched or dropped in a merge.",
        task: "Select file2.txt, choose Edit rows, and add a name of your own. Then Download the result.",
        ssis: "Download stands for the Flat File Destination.",
      },
    ],
  },
  {
    title: "Inputs must be sorted",
    summary: "What IsSorted does, and the row that a false one loses.",
    pages: [
      {
        files: { "file1.txt": AMOUNTS, "file2.txt": MORE_AMOUNTS },
        recipe: flow([markedSorted("file1"), markedSorted("file2")], [MERGE]),
        text: "SSIS refuses to merge inputs that have no sort keys. The usual cure is to mark them as sorted, as both files are here. But the mark sorts nothing, and file1.txt has Shiv above Raju. Riffle checks the mark, and stops at line 3.",
        ssis: "IsSorted on the source's output, and SortKeyPosition on its columns, in the Advanced Editor.",
        watch: "checked",
      },
      {
        files: { "file1.txt": "Name,Amount\nRaju,200\nShiv,100\n", "file3.txt": ADDRESSES },
        recipe: flow([markedSorted("file3"), markedSorted("file1")], [joinStep({ type: "inner" })]),
        text: "SSIS does not check. In this join, Raju and Shiv are in both files, and file3.txt is falsely marked as sorted. Watch it run as SSIS would: it passes Raju in one file before it meets him in the other, and ends with one row and no error.",
        ssis: "A Merge Join that trusts IsSorted.",
        watch: "unchecked",
      },
      {
        recipe: flow(
          ["file3.txt", markedSorted("file1")],
          [
            { name: "sorted", op: "sort", inputs: ["file3"], keys: keys("Name") },
            joinStep({ type: "inner", inputs: ["sorted", "file1"] }),
          ],
        ),
        text: "The real cures are to sort before the join, as here, or at the source, as in lesson 8. Raju is back. In Riffle even the Sort step is optional, since it sorts any input that is not marked.",
        ssis: "A Sort transformation, which sets IsSorted truthfully.",
        watch: "checked",
      },
    ],
  },
  {
    title: "Inner join",
    summary: "Addresses beside amounts, for the names in both files.",
    pages: [
      {
        files: { "file3.txt": ADDRESSES, "file1.txt": AMOUNTS },
        recipe: join({
          type: "inner",
          keys: [{ column: "Name" }, { column: ["Address", "Amount"] }],
        }),
        text: "A join puts rows side by side where all keys are equal. This one still has a second key from the merge, which pairs Address with Amount. No address equals an amount, so nothing matches.",
        task: "Remove the second key.",
        ssis: "In the Merge Join editor, clear Join Key for the second column.",
      },
      {
        recipe: join({ type: "inner" }),
        text: "On Name alone, Raju and Shiv match. An inner join keeps only matches, so Kirk, who has no amount, is counted but left out.",
        task: "Select “Only in file3” above the rows to see him.",
        ssis: "Join type: Inner join.",
        watch: "checked",
      },
      {
        recipe: join({ type: "inner", order: "left" }),
        text: "A join's rows come in key order. To list Shiv first, as file3.txt does, set Row order under More options. It is set now, and works with every join type.",
        ssis: "None. SSIS lists Shiv first only when its inputs were never really sorted.",
      },
    ],
  },
  {
    title: "Left outer join, and which input is left",
    summary: "Why Kirk is kept and Sham is not.",
    pages: [
      {
        files: { "file3.txt": ADDRESSES, "file1.txt": AMOUNTS },
        recipe: join({ type: "left" }),
        text: "A left join keeps every row of its left input, matched or not. So Kirk stays, without an amount.",
        task: "Select file1.txt, choose Edit rows, and add the line Sham,200. Will he be in the result?",
        ssis: "Join type: Left outer join.",
      },
      {
        files: { "file1.txt": AMOUNTS_WITH_SHAM },
        text: "He is not. The left input is file3.txt, whatever the names suggest, and Sham is only in the right one.",
        task: "Choose Swap.",
        ssis: "The left input is the one that you named Merge Join Left Input when you connected it.",
        watch: "checked",
      },
      {
        recipe: join({ type: "left", inputs: ["file1", "file3"] }),
        text: "With file1.txt on the left, Sham is kept and Kirk is not. Riffle's Right join gives the same rows without a swap.",
        ssis: "Swap Inputs. SSIS has no right outer join, and this is how it makes one.",
      },
    ],
  },
  {
    title: "Full outer join",
    summary: "Every name, and the key that can go missing.",
    pages: [
      {
        files: { "file3.txt": ADDRESSES, "file1.txt": AMOUNTS_WITH_SHAM },
        recipe: join({ type: "full" }),
        text: "A full join keeps every row of both inputs, so all four names are here. Riffle writes the key once, from whichever side has it.",
        ssis: "Join type: Full outer join.",
        watch: "checked",
      },
      {
        recipe: join({
          type: "full",
          columns: [
            { name: "Name", from: ["Name", null] },
            { name: "Address", from: ["Address", null] },
            { name: "Amount", from: [null, "Amount"] },
          ],
        }),
        text: "In SSIS each output column comes from one side. Now Name is taken from the left only, and Sham's row has an amount but no name.",
        task: "Under Columns, have Name fall back on the right input.",
        ssis: "The columns ticked in the Merge Join editor. The cure there is to tick both names and combine them in a Derived Column.",
      },
    ],
  },
];
