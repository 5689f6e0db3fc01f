import { type Choice, Select } from "../controls/fields.tsx";
import { columnNamed } from "./columns.ts";

interface Props {
  label: string;
  columns: string[];
  value: string | null;
  allowsNone?: boolean;
  onChange(column: string | null): void;
}

/** A column that the input no longer has stays listed, as missing, until another is chosen. */
export function ColumnSelect({ label, columns, value, allowsNone, onChange }: Props) {
  const found = value === null ? null : columnNamed(value, columns);
  const isMissing = found === undefined && columns.length > 0;
  const choices: Choice<string | null>[] = columns.map((name) => [name, name]);
  if (found === undefined)
    choices.unshift([value, isMissing ? `${value} (missing)` : (value ?? "")]);
  if (allowsNone) choices.unshift([null, "(none)"]);
  return (
    <Select
      label={label}
      value={found ?? value}
      choices={choices}
      isInvalid={isMissing}
      onChange={onChange}
    />
  );
}
