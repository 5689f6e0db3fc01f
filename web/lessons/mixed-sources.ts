import type { Step } from "../../wasm/engine/recipe.ts";
import { flow, keys, type Lesson } from "./lesson.ts";

const merge = (name: string, inputs: string[], key: string): Step => ({
  name,
  op: "merge",
  inputs,
  keys: keys(key),
});

const SOURCES = ["morning.txt", "evening.sql", "weekend.xlsx"];

const ORDERS =
  "Order,Item,Amount\n101,Lamp,39.90\n102,Desk, oak,240.00\n103,Chair,85.00\n104,Rug,59.50\n";
const ORDERS_SET_ASIDE = { name: "orders", file: "orders.csv", badRows: "set-aside" } as const;
const SORT_ORDERS: Step = { name: "sorted", op: "sort", inputs: ["orders"], keys: keys("Order") };

export const MIXED_LESSONS: Lesson[] = [
  {
    title: "A file and a table; three sources",
    summary: "Nested merges, a three-way merge, and Union All.",
    pages: [
      {
        files: {
          "morning.txt": "Roll,Student\n4,Dara\n1,Amir\n",
          "evening.sql":
            "CREATE TABLE Evening (Roll INT, Student NVARCHAR(40));\nINSERT INTO Evening VALUES (2, N'Bea'), (6, N'Femi');\n",
          "weekend.xlsx": "Roll,Student\n5,Eli\n3,Chen\n",
        },
        recipe: flow(SOURCES.slice(0, 2), [merge("merged", ["morning", "evening"], "Roll")]),
        text: "Sources may differ in kind. The morning class is a flat file and the evening class a table, and their columns pair up by name.",
        ssis: "A Flat File Source and an OLE DB Source. There the types must agree too, which often takes a Data Conversion.",
      },
      {
        recipe: flow(SOURCES, [
          merge("merged", ["morning", "evening"], "Roll"),
          merge("merged 2", ["merged", "weekend"], "Roll"),
        ]),
        text: "The weekend class is in a workbook. SSIS's Merge takes exactly two inputs, so a third needs a second merge after the first.",
        ssis: "An Excel Source, and one Merge feeding another.",
      },
      {
        recipe: flow(SOURCES, [merge("merged", ["morning", "evening", "weekend"], "Roll")]),
        text: "Riffle's merge takes any number of inputs. One three-way merge gives the same six rows as the nested two.",
        watch: "checked",
      },
      {
        recipe: flow(SOURCES, [
          { name: "stacked", op: "union", inputs: ["morning", "evening", "weekend"] },
        ]),
        text: "Union All has the same rows, input after input. Choose it when the inputs are not sorted, when the result needs no order or, in SSIS, when there are more than two inputs.",
        ssis: "The Union All transformation.",
      },
    ],
  },
  {
    title: "Correct rows and merge them back",
    summary: "A malformed row is set aside, put right and returned.",
    pages: [
      {
        files: { "orders.csv": ORDERS },
        recipe: flow(["orders.csv"], [SORT_ORDERS]),
        text: "Order 102 has a comma in its item, which makes four fields of three. Riffle stops, and does not guess which is which.",
        task: "Choose “Set those rows aside”.",
        ssis: "The source's error handling: Fail component.",
      },
      {
        recipe: flow([ORDERS_SET_ASIDE], [SORT_ORDERS]),
        text: "The three good rows go on. The bad one is counted, and kept as it was written.",
        task: "Choose “Save those rows”. In a text editor, you would now put quotes around the item.",
        ssis: "Redirect row, on the source's Error Output page. Merge and Merge Join have no error output, so there too bad rows leave at the source.",
      },
      {
        files: { "corrected.csv": 'Order,Item,Amount\n102,"Desk, oak",240.00\n' },
        recipe: flow(
          [ORDERS_SET_ASIDE, "corrected.csv"],
          [merge("merged", ["orders", "corrected"], "Order")],
        ),
        text: "The corrected row is a second input, and the merge returns it to its place. All four orders are in the result.",
        ssis: "A Merge of the good rows and the corrected ones.",
        watch: "checked",
      },
    ],
  },
];
