// SQLite has no type for a script's long decimals or its dates, so a query gets them as text.
// These make that text compare as the values would.
import type { Database, Sqlite3Static } from "@sqlite.org/sqlite-wasm";

const DECIMAL = /^(-?\d+)(?:\.(\d*))?$/;
const MOMENT = /^(\d{4})[-/]?(\d\d?)[-/]?(\d\d?)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.(\d+))?)?Z?)?$/;

function decimalKey(text: string, scale: number) {
  const [, whole, fraction = ""] = DECIMAL.exec(text) ?? [];
  return whole === undefined
    ? Number(text) * 10 ** scale
    : BigInt(whole + fraction.padEnd(scale, "0"));
}

/** The same for 20240301, 2024-3-1 and 2024-03-01 00:00:00.000. */
function momentKey(text: string) {
  const [, year, ...parts] = MOMENT.exec(text) ?? [];
  if (!year) return text;
  const fraction = (parts.pop() ?? "").replace(/0+$/, "");
  return [year, ...parts.map((part = "") => part.padStart(2, "0")), fraction].join("-");
}

export function addCollations(db: Database, { capi, wasm }: Sqlite3Static): void {
  const decoder = new TextDecoder();
  const textAt = (at: number, size: number) =>
    decoder.decode(wasm.heap8u().subarray(at, at + size));
  for (const [name, keyOf] of Object.entries({ decimal: decimalKey, moment: momentKey })) {
    const compare = (_: number, sizeA: number, a: number, sizeB: number, b: number) => {
      const scale = Math.max(sizeA, sizeB);
      const [first, second] = [keyOf(textAt(a, sizeA), scale), keyOf(textAt(b, sizeB), scale)];
      return first < second ? -1 : Number(first > second);
    };
    db.checkRc(capi.sqlite3_create_collation_v2(db, name, capi.SQLITE_UTF8, 0, compare, 0));
  }
}
