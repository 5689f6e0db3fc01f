import { useEffect, useState } from "preact/hooks";
import { DIALECTS, type Dialect } from "../../../wasm/engine/recipe.ts";
import type { SqlAnswer } from "../../../wasm/engine/report.ts";
import { callEngine } from "../../engine/client.ts";
import { engineFailure } from "../../engine/execution.ts";
import { recipe } from "../../state/project.ts";
import { filesFor } from "../../state/running.ts";
import { saveBlob } from "../../state/saving.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { Select } from "../controls/fields.tsx";

function SqlDialog({ onClose }: { onClose(): void }) {
  const [dialect, setDialect] = useState<Dialect>("sqlserver");
  const [answer, setAnswer] = useState<SqlAnswer>();
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    let isWanted = true;
    setAnswer(undefined);
    setCopied(false);
    callEngine((api) => api.toSql(recipe.value, filesFor(recipe.value), dialect))
      .catch((error) => ({ sql: "", error: engineFailure(error) }))
      .then((found) => isWanted && setAnswer(found));
    return () => {
      isWanted = false;
    };
  }, [dialect]);
  const sql = answer?.sql ?? "";
  const actions = (
    <>
      <button type="button" disabled={!sql} onClick={() => saveBlob(new Blob([sql]), "query.sql")}>
        Save
      </button>
      <button
        type="button"
        class="primary"
        disabled={!sql}
        onClick={() => navigator.clipboard.writeText(sql).then(() => setCopied(true))}
      >
        {isCopied ? "Copied" : "Copy"}
      </button>
    </>
  );
  return (
    <Dialog
      title="This flow as SQL"
      class="wide"
      closeLabel="Close"
      onClose={onClose}
      actions={actions}
    >
      <Select<Dialect>
        label="Database"
        value={dialect}
        choices={Object.entries(DIALECTS) as [Dialect, string][]}
        onChange={setDialect}
      />
      {answer?.error ? (
        <p role="alert">{answer.error.message}</p>
      ) : (
        <textarea aria-label="SQL" readOnly rows={22} wrap="off" spellcheck={false} value={sql} />
      )}
    </Dialog>
  );
}

export function SqlButton({
  label,
  ...rest
}: {
  label: string;
  class?: string;
  disabled?: boolean;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" {...rest} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && <SqlDialog onClose={() => setOpen(false)} />}
    </>
  );
}
