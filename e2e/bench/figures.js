export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** The run with the median time. `measure` is told which run it is, from 0. */
export async function medianRun(runs, measure) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await measure(run));
  const seconds = median(results.map((result) => result.seconds));
  return results.find((result) => result.seconds === seconds);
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
