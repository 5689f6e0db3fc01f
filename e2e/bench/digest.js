// Checks a result without any of Riffle's code.
import assert from "node:assert/strict";
import { createReadStream, rmSync } from "node:fs";

function hashOf(line) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < line.length; i++) hash = Math.imul(hash ^ line.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

/** A count and a checksum of lines, whatever their order. */
export class Digest {
  rows = 0;
  checksum = 0;

  add(line) {
    this.rows++;
    this.checksum = (this.checksum + hashOf(line)) % 2 ** 48;
  }
}

/** Skips the header. With `compare`, it throws if two rows' first cells are out of order. */
export async function digestOf(path, compare) {
  const digest = new Digest();
  let [rest, previous, isHeader] = ["", undefined, true];
  for await (const chunk of createReadStream(path, { encoding: "utf8", highWaterMark: 1 << 20 })) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop();
    for (const line of isHeader ? lines.slice(1) : lines) {
      digest.add(line);
      if (!compare) continue;
      const cells = line.split(",", 5);
      if (previous && compare(previous, cells) > 0) throw new Error(`Out of order: ${line}`);
      previous = cells;
    }
    isHeader = false;
  }
  if (rest) throw new Error(`The last line is cut short: ${rest}`);
  return digest;
}

/** Checks the file, and removes it. */
export async function expectDigest(path, digest, compare) {
  assert.deepEqual(await digestOf(path, compare), digest);
  rmSync(path);
}
