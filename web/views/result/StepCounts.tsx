import type { StepInputReport, StepReport } from "../../../wasm/engine/report.ts";
import { counted, grouped } from "../../../wasm/engine/wording.ts";
import { Disclosure } from "../controls/fields.tsx";

const MEASURES: [keyof StepInputReport, string][] = [
  ["rows", "Rows in"],
  ["matched", "Matched"],
  ["unmatched", "Unmatched"],
  ["duplicates", "Duplicates left out"],
  ["emptyKeys", "Empty keys"],
  ["repeatedKeys", "Repeated keys"],
  ["alreadySorted", "Already sorted"],
  ["unmatchedExamples", "Unmatched keys include"],
];

function inWords(value: StepInputReport[keyof StepInputReport]) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "number"
    ? grouped(value)
    : Array.isArray(value)
      ? value.join("; ")
      : value;
}

/** Accounts for every row that went into a step. */
export function StepCounts({ step }: { step: StepReport }) {
  if (step.rowsOut === undefined) return null;
  const measures = MEASURES.filter(([field]) => step.inputs[0]?.[field] !== undefined);
  const rowsIn = step.inputs.reduce((sum, { rows = 0 }) => sum + rows, 0);
  return (
    <Disclosure
      class="counts"
      summary={`${counted(rowsIn, "row")} in, ${grouped(step.rowsOut)} out`}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section aria-label="Counts for each input" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Input</th>
              {measures.map(([field, title]) => (
                <th key={field} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {step.inputs.map((input, at) => (
              <tr key={at}>
                <th scope="row">{input.name}</th>
                {measures.map(([field]) => (
                  <td key={field}>{inWords(input[field])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </Disclosure>
  );
}
