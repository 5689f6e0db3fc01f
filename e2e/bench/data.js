// Writes the benchmark's files. They are the same on every machine, and kept between runs.
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from "node:fs";
import { join } from "node:path";

const FIRST_NAMES = "ana bruno chloe dmitri elif farid greta hiro ines jonas kavya liam".split(" ");
const LAST_NAMES = "almeida becker cohen dubois eriksen fischer garcia haddad ito jansen".split(
  " ",
);
const DOMAINS = ["example.com", "mail.example.org", "post.example.net"];
const STATUSES = ["paid", "shipped", "open", "returned"];
const CITIES = ["Lyon", "São Paulo", '"Portland, OR"', "Zürich", "Leeds", "Osaka", "Graz", "Perth"];

/** A well-mixed 32-bit number, so that any row can be made without the rows before it. */
export function mix(number, salt) {
  let bits = Math.imul(number ^ Math.imul(salt, 0x9e3779b9), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 13), 0x27d4eb2f);
  return (bits ^ (bits >>> 16)) >>> 0;
}

const pick = (list, number, salt) => list[mix(number, salt) % list.length];

const emailOf = (id) =>
  `${pick(FIRST_NAMES, id, 1)}.${pick(LAST_NAMES, id, 2)}${id}@${pick(DOMAINS, id, 3)}`;

const DAYS = Array.from({ length: 1826 }, (_, day) =>
  new Date(Date.UTC(2021, 0, 1 + day)).toISOString().slice(0, 10),
);

export const ORDERS_HEADER = "order_id,customer_id,email,order_date,amount,status";
export const CUSTOMERS_HEADER = "customer_id,email,city,points";

/** Five orders for each customer, of which one in eleven belongs to nobody. */
export function tablesOf(orderCount) {
  const customerCount = Math.round(orderCount / 5);
  const customerOf = (order) => 1 + (mix(order, 4) % Math.round(customerCount * 1.1));
  const orderLine = (order) => {
    const customer = customerOf(order);
    const amount = (mix(order, 5) % 100_000) / 100;
    return `${order},${customer},${emailOf(customer)},${pick(DAYS, order, 6)},${amount.toFixed(2)},${pick(STATUSES, order, 7)}`;
  };
  const customerLine = (id) =>
    `${id},${emailOf(id)},${pick(CITIES, id, 8)},${mix(id, 9) % 1_000_000}`;
  return { orderCount, customerCount, customerOf, orderLine, customerLine };
}

export function writeLines(
  path,
  header,
  count,
  lineAt,
  { lineEnd = "\n", encoding = "utf8" } = {},
) {
  if (existsSync(path)) return path;
  const file = openSync(`${path}.part`, "w");
  writeSync(file, header + lineEnd, null, encoding);
  for (let start = 0; start < count; start += 20_000) {
    const lines = Array.from({ length: Math.min(20_000, count - start) }, (_, i) =>
      lineAt(start + i),
    );
    writeSync(file, lines.join(lineEnd) + lineEnd, null, encoding);
  }
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}

const cellsOf = (line) => line.match(/"[^"]*"|[^,]+/g).map((cell) => cell.replaceAll('"', ""));

/** Other ways to save the same tables. */
export const FORMS = {
  semicolon: { title: "Semicolons", rewrite: (line) => cellsOf(line).join(";") },
  crlf: { title: "CRLF", lineEnd: "\r\n" },
  quoted: { title: "All quoted", rewrite: (line) => `"${cellsOf(line).join('","')}"` },
  "windows-1252": { title: "Windows-1252", encoding: "latin1" },
};

/** Each function writes its file, unless it is there, and returns its path. */
export function filesOf(folder, orderCount) {
  const { customerCount, customerOf, orderLine, customerLine } = tablesOf(orderCount);
  mkdirSync(join(folder, String(orderCount)), { recursive: true });
  const write = (name, header, count, lineAt, form) => {
    const { rewrite = (line) => line, ...options } = FORMS[form] ?? {};
    const path = join(folder, String(orderCount), `${name}${form ? `-${form}` : ""}.csv`);
    return writeLines(path, rewrite(header), count, (i) => rewrite(lineAt(i)), options);
  };

  let byCustomer;
  const sortedOrderLine = (i) => {
    byCustomer ??= Float64Array.from(
      { length: orderCount },
      (_, order) => customerOf(order + 1) * 2 ** 28 + order + 1,
    ).sort();
    return orderLine(byCustomer[i] % 2 ** 28);
  };
  // A step that shares no factor with the count visits every customer once, out of order.
  const shuffledCustomerLine = (i) => customerLine(1 + ((i * 1_000_003) % customerCount));

  return {
    orders: (form) => write("orders", ORDERS_HEADER, orderCount, (i) => orderLine(i + 1), form),
    customers: (form) =>
      write("customers", CUSTOMERS_HEADER, customerCount, shuffledCustomerLine, form),
    sortedOrders: () => write("orders-sorted", ORDERS_HEADER, orderCount, sortedOrderLine),
    sortedCustomers: () =>
      write("customers-sorted", CUSTOMERS_HEADER, customerCount, (i) => customerLine(i + 1)),
    half: (which) =>
      write(`half-${which}`, ORDERS_HEADER, orderCount / 2, (i) => sortedOrderLine(2 * i + which)),
  };
}
