import type { Input, Step } from "../../../wasm/engine/recipe.ts";
import { byteSize, grouped } from "../../../wasm/engine/wording.ts";
import { baseName } from "../../state/binding.ts";
import { isAbout } from "../../state/nodes.ts";
import { files, recipe } from "../../state/project.ts";
import { report } from "../../state/running.ts";
import {
  isOutputSelected,
  OUTPUT,
  select,
  selectedInput,
  selectedStep,
} from "../../state/selection.ts";
import { Icon, type IconName } from "../controls/Icon.tsx";
import { shorten } from "../shorten.ts";
import { AddMenu } from "./AddMenu.tsx";
import { layOut, type Place } from "./layout.ts";
import { OPERATIONS } from "./operations.ts";
import "./flow.css";

const NODE = { width: 168, height: 44 };
const PITCH = { x: 280, y: 52 };

const cornerOf = ({ column, row }: Place) => ({ x: column * PITCH.x, y: row * PITCH.y });

interface NodeProps {
  name: string;
  place: Place;
  icon: IconName;
  title: string;
  detail: string;
  side?: "left" | "right" | undefined;
  isInTrouble?: boolean;
}

function FlowNode({ name, place, icon, title, detail, side, isInTrouble }: NodeProps) {
  const { x, y } = cornerOf(place);
  const selected = isOutputSelected.value
    ? OUTPUT
    : (selectedInput.value ?? selectedStep.value)?.name;
  return (
    <button
      type="button"
      class={isInTrouble ? "node trouble" : "node"}
      style={{
        left: `${x}px`,
        top: `${y}px`,
        width: `${NODE.width}px`,
        height: `${NODE.height}px`,
      }}
      data-side={side}
      title={title}
      aria-pressed={selected === name}
      onClick={() => select(name)}
    >
      <Icon name={isInTrouble ? "warning" : icon} />
      <span>
        <strong>{shorten(title, 17)}</strong> <small>{detail}</small>
      </span>
    </button>
  );
}

function Arrow({ from, to, rows }: { from: Place; to: Place; rows: number | undefined }) {
  const [start, end] = [cornerOf(from), cornerOf(to)];
  const [x1, y1] = [start.x + NODE.width, start.y + NODE.height / 2];
  const [x2, y2] = [end.x - 3, end.y + NODE.height / 2];
  // All arrows into a node share one upright, and turn on to it and off it with round corners.
  const upright = x2 - 24;
  const radius = Math.min(10, Math.abs(y2 - y1) / 2);
  const turn = Math.sign(y2 - y1) * radius;
  const route = `M${x1} ${y1}H${upright - radius}q${radius} 0 ${radius} ${turn}V${y2 - turn}q0 ${turn} ${radius} ${turn}`;
  return (
    <g>
      <path d={`${route}H${x2}m-5 -4l5 4l-5 4`} />
      {rows !== undefined && (
        <text x={x1 + 8} y={y1 - 6}>
          {grouped(rows)}
        </text>
      )}
    </g>
  );
}

/** Left and right have their colours while a join is selected. */
function sideOf(name: string) {
  const step = selectedStep.value;
  return step?.op === "join" ? (["left", "right"] as const)[step.inputs.indexOf(name)] : undefined;
}

function describeInput(input: Input) {
  const { name, file, table, query } = input;
  const part = table ?? (query && name);
  const size = files.value.get(name)?.size;
  return {
    icon: part ? ("table" as const) : ("file" as const),
    title: part ?? baseName(file),
    detail:
      size === undefined ? "File needed" : part ? shorten(baseName(file), 20) : byteSize(size),
    isInTrouble: size === undefined || isAbout(report.value?.error, input),
  };
}

function describeStep({ name, op, type }: Step) {
  const { title } = OPERATIONS[op];
  return { icon: op, title: name, detail: op === "join" ? `${title}, ${type ?? "inner"}` : title };
}

export function Flow() {
  const { inputs, steps } = recipe.value;
  const places = layOut(recipe.value);
  const placeOf = (name = "") => places.get(name) ?? { column: 0, row: 0 };
  const last = placeOf(steps.at(-1)?.name);
  const output = {
    column: Math.max(...[...places.values()].map(({ column }) => column)) + 1,
    row: last.row,
  };
  const width = cornerOf(output).x + NODE.width;
  const height = Math.max(...[...places.values()].map((place) => cornerOf(place).y)) + NODE.height;
  const countsOf = (step: Step) =>
    report.value?.steps.find(({ name }) => name === step.name)?.inputs;

  return (
    <section class="flow" aria-label="Flow">
      <div class="diagram">
        <div class="canvas" style={{ width: `${width}px`, height: `${height}px` }}>
          <svg width={width} height={height} aria-hidden="true">
            {steps.flatMap((step) =>
              step.inputs.map((input, at) => (
                <Arrow
                  key={`${at} ${step.name}`}
                  from={placeOf(input)}
                  to={placeOf(step.name)}
                  rows={countsOf(step)?.[at]?.rows}
                />
              )),
            )}
            <Arrow from={last} to={output} rows={report.value?.result?.rows} />
          </svg>
          {[...inputs, ...steps].map((node) => (
            <FlowNode
              key={node.name}
              name={node.name}
              place={placeOf(node.name)}
              side={sideOf(node.name)}
              {...("op" in node ? describeStep(node) : describeInput(node))}
            />
          ))}
          <FlowNode
            name={OUTPUT}
            place={output}
            icon="table"
            title="Result"
            detail={report.value?.result?.file ?? "Output options"}
          />
        </div>
      </div>
      <AddMenu />
    </section>
  );
}
