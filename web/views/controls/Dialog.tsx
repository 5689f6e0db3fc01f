import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface DialogProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
  class?: string;
  closeLabel?: string;
  /** Buttons. Any of them closes the dialog. */
  actions?: ComponentChildren;
}

export function Dialog({ title, closeLabel = "Cancel", children, actions, ...rest }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} {...rest}>
      <form method="dialog" class="stack">
        <h2 id={titleId}>{title}</h2>
        {children}
        <div class="row end">
          <button type="submit" class="quiet">
            {closeLabel}
          </button>
          {actions}
        </div>
      </form>
    </dialog>
  );
}

interface TextDialogProps {
  title: string;
  hint: string;
  text: string;
  action: string;
  onText(text: string): void;
  onClose(): void;
}

export function TextDialog({ title, hint, text, action, onText, onClose }: TextDialogProps) {
  const area = useRef<HTMLTextAreaElement>(null);
  const actions = (
    <button type="submit" class="primary" onClick={() => onText(area.current?.value ?? "")}>
      {action}
    </button>
  );
  return (
    <Dialog title={title} onClose={onClose} actions={actions}>
      <p class="muted">{hint}</p>
      <textarea
        ref={area}
        aria-label={title}
        rows={14}
        wrap="off"
        spellcheck={false}
        defaultValue={text}
      />
    </Dialog>
  );
}
