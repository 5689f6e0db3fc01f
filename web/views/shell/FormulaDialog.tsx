import { formulaQuestion } from "../../state/saving.ts";
import { Dialog } from "../controls/Dialog.tsx";

export function FormulaDialog() {
  const question = formulaQuestion.value;
  if (!question) return null;
  const close = () => {
    formulaQuestion.value = undefined;
  };
  const actions = (
    <>
      <button type="submit" onClick={() => question.answer("exact")}>
        Save exact CSV
      </button>
      <button type="submit" onClick={() => question.answer("guarded")}>
        Save guarded CSV
      </button>
      <button type="submit" class="primary" onClick={() => question.answer("workbook")}>
        Save as Excel
      </button>
    </>
  );
  return (
    <Dialog title="Some cells look like formulas" onClose={close} actions={actions}>
      <p>{question.cells}</p>
      <p class="muted">
        In an Excel workbook they stay text, unchanged. Guarded CSV puts an apostrophe before each,
        so that a spreadsheet shows it as text. Exact CSV changes nothing, and is right for any
        other program.
      </p>
    </Dialog>
  );
}
