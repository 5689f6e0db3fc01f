// The five headline workloads. Each reads CSV files and writes CSV in key order.

const collator = new Intl.Collator("en");
const byCustomer = (a, b) => Number(a[1]) - Number(b[1]);

/** In a job's `sql`, `read` makes a table of files by position, and `number` orders by value. */
export function queriesFor(sql, names) {
  const read =
    (options) =>
    (...files) =>
      `read_csv([${files.map((at) => `'${names[at]}'`)}]${options})`;
  return {
    typed: sql(read(""), (column) => column),
    text: sql(read(", all_varchar = true"), (column, type = "INTEGER") => `${column}::${type}`),
  };
}

const polarsJoin = (key) => `a.join(b, on="${key}", how="left").sort("${key}")`;

const joinSql = (key, others, order) => (read, number) =>
  `SELECT a.*, ${others} FROM ${read(0)} a LEFT JOIN ${read(1)} b ON a.${key} = b.${key}
   ORDER BY ${order(number)}`;

export const leftJoinOn = (column) => ({ op: "join", type: "left", keys: [{ column }] });

const joinOnId = {
  step: leftJoinOn("customer_id"),
  sql: joinSql("customer_id", "b.email, b.city, b.points", (number) => number("a.customer_id")),
  compare: byCustomer,
};

export const WORKLOADS = [
  {
    title: "Left join on the id, unsorted",
    inputs: (files) => [files.orders(), files.customers()],
    ...joinOnId,
    polars: polarsJoin("customer_id"),
  },
  {
    title: "Left join on the e-mail address, unsorted",
    inputs: (files) => [files.orders(), files.customers()],
    step: leftJoinOn("email"),
    sql: joinSql("email", "b.customer_id, b.city, b.points", () => "a.email"),
    polars: polarsJoin("email"),
    compare: (a, b) => (a[2] === b[2] ? 0 : collator.compare(a[2], b[2])),
  },
  {
    title: "Left join on the id, sorted inputs",
    inputs: (files) => [files.sortedOrders(), files.sortedCustomers()],
    ...joinOnId,
    polars:
      'a.set_sorted("customer_id").join(b.set_sorted("customer_id"), on="customer_id", how="left", maintain_order="left")',
  },
  {
    title: "Merge of two sorted halves",
    inputs: (files) => [files.half(0), files.half(1)],
    step: { op: "merge", keys: [{ column: "customer_id" }] },
    sql: (read, number) =>
      `SELECT * FROM (FROM ${read(0)} UNION ALL FROM ${read(1)}) ORDER BY ${number("customer_id")}`,
    polars: 'a.merge_sorted(b, key="customer_id")',
    compare: byCustomer,
  },
  {
    title: "Sort by date descending, then amount",
    inputs: (files) => [files.orders()],
    step: { op: "sort", keys: [{ column: "order_date", descending: true }, { column: "amount" }] },
    sql: (read, number) =>
      `FROM ${read(0)} ORDER BY order_date DESC, ${number("amount", "DOUBLE")}`,
    polars: 'a.sort("order_date", pl.col("amount").cast(pl.Float64), descending=[True, False])',
    compare: (a, b) => (a[3] === b[3] ? Number(a[4]) - Number(b[4]) : a[3] < b[3] ? 1 : -1),
  },
];
