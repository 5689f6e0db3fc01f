// Writes the tables of core/base/unicode.cpp from Node's own Unicode support.
// Usage: node unicode-tables.mjs OUTPUT
//
// k*Blocks, k*Entries   A value for each code point, in two stages that share equal blocks.
//                       Flags hold the bits below. Ranks hold a letter's rank less its code point.
// kAsciiRanks           The ranks of the ASCII characters, ascending, after a leading 0.
// kDecomposing, kFolding, kExpanding
//                       Sorted code points. Each has a zero-filled row in kDecompositions (4
//                       wide), kFoldings (3 wide) and kExpansions (4 ranks wide).
// kContractions         Triples: base, mark, and the letter that they make.
import { writeFileSync } from "node:fs";

const BLOCK_SIZE = 64;
const LONGEST_EXPANSION = 4;
const FLAGS = [
  "kIsSpace",
  "kIsPunctuation",
  "kIsCurrency",
  "kDecomposes",
  "kFolds",
  "kIsPlainCapital",
  "kIsRanked",
  "kExpands",
  "kIsVariant",
  "kEndsContraction",
];

const compare = new Intl.Collator("en", { sensitivity: "base" }).compare;
const compareFully = new Intl.Collator("en", { sensitivity: "variant" }).compare;
const codeOf = (character) => character.codePointAt(0);
const isAscii = (character) => codeOf(character) < 0x80;

const characters = [];
for (let code = 0; code <= 0x10ffff; code++) {
  const character = String.fromCodePoint(code);
  const isHangulSyllable = code >= 0xac00 && code <= 0xd7a3;
  if (!isHangulSyllable && !/[\p{Cn}\p{Cs}\p{Co}\p{Unified_Ideograph}]/u.test(character)) {
    characters.push(character);
  }
}

// Through upper case, so that "ß" meets "ss" and "ς" meets "σ". Dotless "ı" is its own letter.
const fold = (character) =>
  character === "ı" ? character : character.toLowerCase().toUpperCase().toLowerCase();

const decomposing = characters.filter((c) => c.normalize("NFD") !== c);
const decomposed = characters.filter((c) => c.normalize("NFD") === c);
const folding = decomposed.filter((c) => fold(c) !== c);

// JavaScript does not give combining classes, but normalising shows their order.
function combiningClasses() {
  const swaps = (a, b) => a !== b && (a + b).normalize("NFD") !== a + b;
  const order = (a, b) => Number(swaps(a, b)) - Number(swaps(b, a));
  const marks = decomposed.filter((c) => swaps("\u0345", c) || swaps(c, "\u0334")).sort(order);
  let rank = 0;
  return new Map(marks.map((c, i) => [c, i === 0 || order(marks[i - 1], c) ? ++rank : rank]));
}

// A grapheme joiner between base and mark stops them from being read as one letter.
function contractions() {
  return decomposing.flatMap((letter) => {
    const parts = [...letter.normalize("NFD")];
    const isOwnLetter = compare(letter, parts.join("\u034f")) !== 0;
    const isUsable = parts.length === 2 && fold(letter) === letter;
    return isUsable && isOwnLetter && letter.normalize("NFC") === letter
      ? [[...parts, letter]]
      : [];
  });
}

// The letters that a character sorts as, if there are several: "æ" is "a" and "e".
function expansionOf(character) {
  const compatible = [...fold(character.normalize("NFKD"))].filter((c) => compare(c, "") !== 0);
  if (compatible.length > 1 && compare(compatible.join(""), character) === 0) return compatible;
  if (!/\p{Script=Latin}/u.test(character)) return undefined;
  const alphabet = [..."abcdefghijklmnopqrstuvwxyz"];
  const first = alphabet.findLast((letter) => compare(letter, character) <= 0);
  const second = alphabet.find((letter) => compare(first + letter, character) === 0);
  return second && [first, second];
}

const contracted = contractions();
const sortable = [...decomposed.filter((c) => fold(c) === c), ...contracted.map((c) => c[2])];
const ignorable = new Set(sortable.filter((c) => compare(c, "") === 0));
const letters = new Set(sortable.filter((c) => !ignorable.has(c)));
const expansions = new Map(
  [...letters]
    .map((c) => [c, expansionOf(c)])
    .filter(([, parts]) => parts?.length <= LONGEST_EXPANSION)
    .filter(([, parts]) => parts.every((part) => letters.has(part) && !expansionOf(part)))
    .sort(([a], [b]) => codeOf(a) - codeOf(b)),
);

// Characters that sort as the same letter share a rank. All but the plainest are variants.
const ranks = new Map();
const variants = new Set([...ignorable, ...expansions.keys()]);
const inOrder = [...letters]
  .filter((c) => !expansions.has(c))
  .sort((a, b) => compare(a, b) || isAscii(b) - isAscii(a) || compareFully(a, b));
for (const [i, character] of inOrder.entries()) {
  const isVariant = i > 0 && compare(inOrder[i - 1], character) === 0;
  if (isVariant) variants.add(character);
  ranks.set(character, (ranks.get(inOrder[i - 1]) ?? 0) + (isVariant ? 0 : 1));
}

// Accents have no rank among letters, so the same table holds their order among themselves.
const accentRanks = new Map(
  [...ignorable]
    .filter((c) => compareFully(c, "") !== 0)
    .sort(compareFully)
    .map((c, i) => [c, i + 1]),
);
const rankOffset = (c) => (ranks.get(c) ?? accentRanks.get(c) ?? codeOf(c)) - codeOf(c);

const classes = combiningClasses();
const contractionMarks = new Set(contracted.map(([, mark]) => mark));
const folds = new Set(folding);
function flagsOf(c) {
  const isSet = {
    kIsSpace: /[\p{White_Space}\u200b\ufeff]/u.test(c),
    kIsPunctuation: /\p{P}/u.test(c),
    kIsCurrency: /\p{Sc}/u.test(c),
    kDecomposes: c.normalize("NFD") !== c,
    kFolds: folds.has(c),
    kIsPlainCapital: folds.has(c) && fold(c).toUpperCase() === c,
    kIsRanked: ranks.has(c),
    kExpands: expansions.has(c),
    kIsVariant: variants.has(c),
    kEndsContraction: contractionMarks.has(c),
  };
  const bits = FLAGS.reduce((sum, flag, bit) => sum | (Number(isSet[flag]) << bit), 0);
  return bits | ((classes.get(c) ?? 0) << FLAGS.length);
}
if (Math.max(...classes.values()) >= 2 ** (16 - FLAGS.length)) {
  throw new Error("The combining classes no longer fit beside the flags.");
}

/** Each value is written as its step from the one `stride` before, which compresses far better. */
function array(type, name, values, stride = 1) {
  const numbers = { uint16_t: Uint16Array, uint32_t: Uint32Array, int32_t: Int32Array }[type];
  const steps = numbers.from(values, (value, at) => value - (values[at - stride] ?? 0));
  return `const auto ${name} = summed(std::array<${type}, ${steps.length}>{${steps}}, ${stride});`;
}

function twoStages(type, name, entryOf) {
  const values = new Int32Array(0x110000);
  for (const character of characters) values[codeOf(character)] = entryOf(character);
  const blocks = new Map([[values.slice(-BLOCK_SIZE).join(","), 0]]);
  const index = [];
  for (let start = 0; start < values.length; start += BLOCK_SIZE) {
    const block = values.slice(start, start + BLOCK_SIZE).join(",");
    if (!blocks.has(block)) blocks.set(block, blocks.size);
    index.push(blocks.get(block));
  }
  return [
    array("uint16_t", `k${name}Blocks`, index.slice(0, index.findLastIndex(Boolean) + 1)),
    array(type, `k${name}Entries`, [...blocks.keys()].join(",").split(",")),
  ];
}

function keyedRows(keysName, rowsName, keys, width, rowOf) {
  const filled = (row) => Array.from({ length: width }, (_, i) => row[i] ?? 0);
  const rows = keys.flatMap((key) => filled(rowOf(key)));
  return [array("uint32_t", keysName, keys.map(codeOf)), array("uint32_t", rowsName, rows, width)];
}

const codesOf = (text) => [...text].map(codeOf);
const tables = [
  `constexpr size_t kBlockSize = ${BLOCK_SIZE};`,
  ...FLAGS.map((flag, bit) => `constexpr uint32_t ${flag} = ${1 << bit};`),
  `constexpr int kCombiningShift = ${FLAGS.length};`,
  ...twoStages("uint16_t", "Flag", flagsOf),
  ...twoStages("int32_t", "Rank", rankOffset),
  array("uint32_t", "kAsciiRanks", [0, ...inOrder.filter(isAscii).map((c) => ranks.get(c))]),
  ...keyedRows("kDecomposing", "kDecompositions", decomposing, 4, (c) =>
    codesOf(c.normalize("NFD")),
  ),
  ...keyedRows("kFolding", "kFoldings", folding, 3, (c) => codesOf(fold(c))),
  ...keyedRows("kExpanding", "kExpansions", [...expansions.keys()], LONGEST_EXPANSION, (c) =>
    expansions.get(c).map((part) => ranks.get(part)),
  ),
  array("uint32_t", "kContractions", contracted.flat().map(codeOf)),
];
writeFileSync(process.argv[2], `${tables.join("\n")}\n`);
