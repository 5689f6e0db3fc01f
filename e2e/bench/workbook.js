// Writes the orders as Excel would save them, with shared strings and styled dates.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { utils, write } from "@e965/xlsx";

export function writeWorkbook(csvPath, path) {
  if (existsSync(path)) return path;
  const [header, ...lines] = readFileSync(csvPath, "utf8").trim().split("\n");
  const rows = lines.map((line) => {
    const [order, customer, email, day, amount, status] = line.split(",");
    const serial = { t: "n", v: Date.parse(day) / 86_400_000 + 25_569, z: "yyyy-mm-dd" };
    return [Number(order), Number(customer), email, serial, Number(amount), status];
  });
  const book = utils.book_new(utils.aoa_to_sheet([header.split(","), ...rows], { dense: true }));
  writeFileSync(path, write(book, { type: "buffer", bookSST: true, compression: true }));
  return path;
}
