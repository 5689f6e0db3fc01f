import { importPackage } from "../../state/intake.ts";
import { packageQuestion } from "../../state/packages.ts";
import { Dialog } from "../controls/Dialog.tsx";

export function PackageDialog() {
  const question = packageQuestion.value;
  if (!question) return null;
  const { file, others, choices, error } = question;
  const close = () => {
    packageQuestion.value = undefined;
  };
  return (
    <Dialog title={`What should Riffle run from ${file.name}?`} onClose={close}>
      {error && error.code !== "choose-flow" && <p role="alert">{error.message}</p>}
      <div class="stack">
        {choices.map(({ name, description }) => (
          <button
            type="submit"
            class="package-choice"
            key={name}
            onClick={() => importPackage(file, others, name)}
          >
            <strong>{name}</strong> <small>{description}</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
