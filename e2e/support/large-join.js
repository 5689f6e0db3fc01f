import { recipeFor } from "./product.js";

const linesOf = (header, count, lineAt) =>
  `${header}\n${Array.from({ length: count }, (_, i) => `${lineAt(i)}\n`).join("")}`;

/** Files and their recipe, as {name: text}. Each is unsorted, and takes several sorted runs. */
export function largeJoin() {
  const keyOf = (number) => `${["Zoë", "zoe", "Юля"][number % 3]} ${number >> 2}`;
  const steps = [
    { name: "joined", op: "join", type: "left", inputs: ["a", "b"], keys: [{ column: "k" }] },
  ];
  return {
    "a.csv": linesOf(
      "k,v",
      150_000,
      (i) => `${keyOf((i * 7919) % 99_000)},"${i},${"x".repeat(50)}"`,
    ),
    "b.csv": linesOf("k,w", 90_000, (i) => `${keyOf((i * 7919) % 90_000)},${"y".repeat(50)}`),
    "recipe.json": JSON.stringify(recipeFor(["a.csv", "b.csv"], steps)),
  };
}
