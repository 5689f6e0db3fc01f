import type { JoinType } from "../../../wasm/engine/recipe.ts";
import { grouped } from "../../../wasm/engine/wording.ts";
import { setJoinType } from "../../state/recipe-edits.ts";
import { report } from "../../state/running.ts";
import { editStep, type StepProps } from "./editing.ts";

type Region = "left" | "both" | "right";

interface Description {
  title: string;
  regions: Region[];
  sentence(left: string, right: string): string;
  sql: string;
  ssis: string;
}

const SPLIT = "then a Conditional Split";

const JOIN_TYPES: Record<JoinType, Description> = {
  inner: {
    title: "Inner",
    regions: ["both"],
    sentence: (left, right) => `Only the rows of ${left} and ${right} that match.`,
    sql: "INNER JOIN",
    ssis: "Inner join",
  },
  left: {
    title: "Left",
    regions: ["left", "both"],
    sentence: (left, right) => `Every row of ${left}, with ${right} where they match.`,
    sql: "LEFT JOIN",
    ssis: "Left outer join",
  },
  right: {
    title: "Right",
    regions: ["both", "right"],
    sentence: (left, right) => `Every row of ${right}, with ${left} where they match.`,
    sql: "RIGHT JOIN",
    ssis: "Left outer join, inputs swapped",
  },
  full: {
    title: "Full",
    regions: ["left", "both", "right"],
    sentence: (left, right) => `Every row of ${left} and of ${right}, together where they match.`,
    sql: "FULL JOIN",
    ssis: "Full outer join",
  },
  "left-only": {
    title: "Only left",
    regions: ["left"],
    sentence: (left, right) => `The rows of ${left} with no match in ${right}.`,
    sql: "NOT EXISTS",
    ssis: `Left outer join, ${SPLIT}`,
  },
  "right-only": {
    title: "Only right",
    regions: ["right"],
    sentence: (left, right) => `The rows of ${right} with no match in ${left}.`,
    sql: "NOT EXISTS",
    ssis: `Left outer join, inputs swapped, ${SPLIT}`,
  },
  unmatched: {
    title: "Unmatched",
    regions: ["left", "right"],
    sentence: (left, right) => `The rows of ${left} and of ${right} with no match in the other.`,
    sql: "FULL JOIN, a key IS NULL",
    ssis: `Full outer join, ${SPLIT}`,
  },
};

// Two circles of radius 10, centred at x = 12 and x = 24, cross at (18, 3) and (18, 19).
const REGION_PATHS: Record<Region, string> = {
  left: "M18 3A10 10 0 1 0 18 19A10 10 0 0 1 18 3",
  both: "M18 3A10 10 0 0 0 18 19A10 10 0 0 0 18 3",
  right: "M18 3A10 10 0 1 1 18 19A10 10 0 0 0 18 3",
};

function Venn({ regions }: { regions: Region[] }) {
  return (
    <svg class="venn" viewBox="0 0 36 22" aria-hidden="true">
      {(Object.keys(REGION_PATHS) as Region[]).map((region) => (
        <path
          key={region}
          d={REGION_PATHS[region]}
          data-side={regions.includes(region) ? region : undefined}
        />
      ))}
    </svg>
  );
}

export function JoinTypes({ step }: StepProps) {
  const [left = "", right = ""] = step.inputs;
  const chosen = JOIN_TYPES[step.type ?? "inner"];
  const counts = report.value?.steps.find(({ name }) => name === step.name)?.rowsByType;
  return (
    <fieldset class="group">
      <legend>Rows to keep</legend>
      <div class="tiles join-types">
        {(Object.entries(JOIN_TYPES) as [JoinType, Description][]).map(([type, description]) => (
          <label key={type} title={`${description.sentence(left, right)} SQL: ${description.sql}.`}>
            <input
              type="radio"
              name="join-type"
              checked={description === chosen}
              onChange={() => editStep(step, (draft) => setJoinType(draft, type))}
            />
            <span class="tile">
              <Venn regions={description.regions} />
              {description.title} <small>{counts ? grouped(counts[type]) : "\u00a0"}</small>
            </span>
          </label>
        ))}
      </div>
      <p>
        {chosen.sentence(left, right)}
        <small class="names">
          SQL: {chosen.sql} · SSIS: {chosen.ssis}
        </small>
      </p>
    </fieldset>
  );
}
