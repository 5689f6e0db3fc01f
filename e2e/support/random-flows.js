// Flows with explicit key types and no option that depends on the order of rows.
import fc from "fast-check";

const VALUES = {
  text: ["a", "A", " a ", "b", "é", "e", "a-b", "a b", "ab", "O'Neil", "n/a", ""],
  number: ["1", "01", "1.0", "2.50", "2.5", "-3", "1e2", "100", "x", "n/a", ""],
  date: [
    "2024-01-02",
    "2024-01-02 00:00:00",
    "2024-01-02T10:30:00",
    "13/01/2024",
    "2024-01-13",
    "soon",
    "n/a",
    "",
  ],
};
const KINDS = Object.keys(VALUES);

const table = fc.array(fc.tuple(...KINDS.map((kind) => fc.constantFrom(...VALUES[kind]))), {
  maxLength: 7,
});

const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

const key = fc.oneof(
  fc.record({
    column: fc.constant("text"),
    as: fc.constantFrom("text", "natural"),
    ignore: fc.subarray(["case", "accents", "spaces", "punctuation"]),
  }),
  fc.constant({ column: "text", as: "bytes" }),
  fc.constant({ column: "number", as: "number", decimal: "." }),
  fc.constant({ column: "date", as: "date", dateOrder: "dmy" }),
);

const keys = fc.array(
  fc
    .tuple(
      key,
      fc.record({ descending: fc.boolean(), emptyValues: sometimes(fc.constant(["n/a"])) }),
    )
    .map(([own, more]) => ({ ...own, ...more })),
  { minLength: 1, maxLength: 2 },
);

function step(name, earlier) {
  const inputs = (count) => fc.shuffledSubarray(earlier, { minLength: count, maxLength: count });
  const label = sometimes(fc.constant(`of ${name}`));
  const common = (op, count) => ({
    name: fc.constant(name),
    op: fc.constant(op),
    inputs: inputs(count),
  });
  const join = fc.record({
    ...common("join", 2),
    keys,
    type: fc.constantFrom("inner", "left", "right", "full", "unmatched"),
    emptyKeysMatch: fc.boolean(),
    indicatorColumn: label,
  });
  const oneSided = fc.record({
    ...common("join", 2),
    keys,
    type: fc.constantFrom("left-only", "right-only"),
  });
  const picked = fc.tuple(join, fc.constantFrom(0, 1)).map(([chosen, side]) => ({
    ...chosen,
    columns: KINDS.map((kind, at) => ({
      name: kind,
      from: at === side ? [null, kind] : [kind, kind],
    })),
  }));
  return fc.oneof(
    join,
    oneSided,
    picked,
    fc.record({ ...common("sort", 1), keys }),
    fc.record({ ...common("merge", 2), keys, sourceColumn: label }),
    fc.record({ ...common("union", 2), sourceColumn: label }),
  );
}

// Names that SQL must quote.
const INPUTS = ["order", `it's "b"`, "c]` --"];

/** Each flow has `tables`, as {input name: rows}, and a `recipe`. All tables have `COLUMNS`. */
export function randomFlows(count) {
  const steps = fc.tuple(
    step("first", INPUTS),
    step("second", [...INPUTS, "first"]),
    step("third", [INPUTS[0], "first", "second"]),
  );
  const flows = fc.tuple(fc.tuple(table, table, table), steps, fc.integer({ min: 1, max: 3 }));
  return fc.sample(flows, { seed: 1, numRuns: count }).map(([tables, all, length]) => ({
    tables: Object.fromEntries(
      INPUTS.map((name, at) => [name, tables[at].map((row, id) => [...row, `${at}.${id}`])]),
    ),
    recipe: {
      riffle: 1,
      inputs: INPUTS.map((name, at) => ({ name, file: `${at}.csv` })),
      steps: all.slice(0, length),
    },
  }));
}

export const COLUMNS = [...KINDS, "select"];
