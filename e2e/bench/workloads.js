// The five headline workloads. Each reads CSV files and writes CSV in key order.

const collator = new Intl.Collator("en");
const byCustomer = (a, b) => Number(a[1]) - Number(b[1]);

// `read` makes a table of a file name, and `number` orders a column by value.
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
  },
  {
    title: "Left join on the e-mail address, unsorted",
    inputs: (files) => [files.orders(), files.customers()],
    step: leftJoinOn("email"),
    sql: joinSql("email", "b.customer_id, b.city, b.points", () => "a.email"),
    compare: (a, b) => (a[2] === b[2] ? 0 : collator.compare(a[2], b[2])),
  },
  {
    title: "Left join on the id, sorted inputs",
    inputs: (files) => [files.sortedOrders(), files.sortedCustomers()],
    ...joinOnId,
  },
  {
    title: "Merge of two sorted halves",
    inputs: (files) => [files.half(0), files.half(1)],
    step: { op: "merge", keys: [{ column: "customer_id" }] },
    sql: (read, number) =>
      `SELECT * FROM (FROM ${read(0)} UNION ALL FROM ${read(1)}) ORDER BY ${number("customer_id")}`,
    compare: byCustomer,
  },
  {
    title: "Sort by date descending, then amount",
    inputs: (files) => [files.orders()],
    step: { op: "sort", keys: [{ column: "order_date", descending: true }, { column: "amount" }] },
    sql: (read, number) =>
      `FROM ${read(0)} ORDER BY order_date DESC, ${number("amount", "DOUBLE")}`,
    compare: (a, b) => (a[3] === b[3] ? Number(a[4]) - Number(b[4]) : a[3] < b[3] ? 1 : -1),
  },
];
