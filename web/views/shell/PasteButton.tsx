import { useState } from "preact/hooks";
import { addPastedText } from "../../state/intake.ts";
import { TextDialog } from "../controls/Dialog.tsx";

export function PasteButton(props: { class?: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" {...props} onClick={() => setOpen(true)}>
        Paste
      </button>
      {isOpen && (
        <TextDialog
          title="Paste cells or a script"
          hint="Cells from a spreadsheet, with their header row, or a SQL script with CREATE TABLE and INSERT."
          text=""
          action="Add as an input"
          onText={(text) => text.trim() && addPastedText(text)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
