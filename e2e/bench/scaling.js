// The join on the id, with its files saved in other ways and at larger sizes.
import { statSync } from "node:fs";
import { FORMS, filesOf, tablesOf } from "./data.js";
import { Digest, expectDigest } from "./digest.js";
import { medianRuns, printHeading, printRow } from "./figures.js";
import { FOLDER, OUTPUT } from "./runners.js";

import { WORKLOADS } from "./workloads.js";

const [JOIN_ON_ID] = WORKLOADS;

/** Worked out from the formulas that made the files. */
function expectedJoin(orderCount) {
  const { customerCount, customerOf, orderLine, customerLine } = tablesOf(orderCount);
  const digest = new Digest();
  for (let order = 1; order <= orderCount; order++) {
    const customer = customerOf(order);
    const right = customer <= customerCount ? customerLine(customer).replace(/^\d+/, "") : ",,,";
    digest.add(orderLine(order) + right);
  }
  return digest;
}

async function checkJoin(browser, paths, expected) {
  const page = await browser.runPage(paths, JOIN_ON_ID.step, OUTPUT);
  await expectDigest(OUTPUT, expected, JOIN_ON_ID.compare);
  return page;
}

const bytesOf = (paths) => paths.reduce((sum, path) => sum + statSync(path).size, 0);

const titleOf = (name, paths) =>
  `${name}, ${Math.round(bytesOf(paths) / 1e6).toLocaleString("en")} MB`;

export async function forms({ browser, rows, runs }) {
  printHeading("The unsorted join on the id, saved otherwise");
  const files = filesOf(FOLDER, rows);
  const expected = expectedJoin(rows);
  for (const [form, { title }] of Object.entries(FORMS)) {
    const paths = [files.orders(form), files.customers(form)];
    await checkJoin(browser, paths, expected);
    printRow(
      titleOf(title, paths),
      await medianRuns(runs, { page: () => browser.runPage(paths, JOIN_ON_ID.step) }),
    );
  }
}

export async function large({ browser, rows }) {
  printHeading("The same join, larger than the memory budget");
  for (const scale of [10, 20]) {
    const paths = JOIN_ON_ID.inputs(filesOf(FOLDER, rows * scale));
    const page = await checkJoin(browser, paths, expectedJoin(rows * scale));
    printRow(titleOf(`${scale} times the rows`, paths), { page });
  }
}
