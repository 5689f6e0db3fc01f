import { announce } from "../../state/announcements.ts";
import { TextField } from "../controls/fields.tsx";

interface Props {
  widths: number[] | undefined;
  placeholder: string;
  onChange(widths: number[] | undefined): void;
}

export function WidthsField({ widths, placeholder, onChange }: Props) {
  const take = (text = "") => {
    if (/^[\d,;\s]*$/.test(text)) onChange(text.match(/\d+/g)?.map(Number));
    else announce("Widths are whole numbers, such as 8, 20, 0.");
  };
  return (
    <TextField
      label="Widths (a last 0 is the rest of the line)"
      placeholder={placeholder}
      value={widths?.join(", ")}
      onChange={take}
    />
  );
}
