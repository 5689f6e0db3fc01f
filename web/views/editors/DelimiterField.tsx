import { useState } from "preact/hooks";
import { type Choice, Select, TextField } from "../controls/fields.tsx";

const USUAL: Choice<string>[] = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
];

const OTHER = "";

export const delimiterName = (delimiter: string) =>
  USUAL.find(([usual]) => usual === delimiter)?.[1].toLowerCase() ?? (delimiter || "none");

interface Props {
  value: string | undefined;
  /** What leaving it unset means. */
  unsetLabel: string;
  onChange(delimiter: string | undefined): void;
}

export function DelimiterField({ value, unsetLabel, onChange }: Props) {
  const [wantsOther, setWantsOther] = useState(false);
  const isOther = wantsOther || (value !== undefined && !USUAL.some(([usual]) => usual === value));
  return (
    <>
      <Select<string | undefined>
        label="Delimiter"
        value={isOther ? OTHER : value}
        choices={[[undefined, unsetLabel], ...USUAL, [OTHER, "Other…"]]}
        onChange={(chosen) => {
          setWantsOther(chosen === OTHER);
          if (chosen !== OTHER) onChange(chosen);
        }}
      />
      {isOther && <TextField label="Other delimiter" value={value} onChange={onChange} />}
    </>
  );
}
