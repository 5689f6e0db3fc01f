export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Each measure's run with the median time. They take turns, so that drift hits them alike. */
export async function medianRuns(runs, measures) {
  const results = measures.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, measure] of measures.entries()) {
      results[index].push(await measure());
    }
  }
  return results.map((ofOne) => ofOne.toSorted((a, b) => a.seconds - b.seconds)[runs >> 1]);
}

export const geometricMean = (numbers) =>
  numbers.reduce((product, number) => product * number, 1) ** (1 / numbers.length);

export const mebibytes = (bytes) => `${Math.round(bytes / 2 ** 20)} MiB`;
export const timeAndPeak = ({ seconds, peakBytes }) =>
  `${seconds.toFixed(2)} s, ${mebibytes(peakBytes)}`;
export const times = (ratio) => `${ratio.toFixed(2)}×`;

/** Prints a Markdown table, a row at a time. */
export function startTable(...headings) {
  const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log();
  printRow(...headings);
  printRow(...headings.map(() => "---"));
  return printRow;
}
