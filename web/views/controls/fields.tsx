import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";

interface LabelProps {
  label: string;
  /** For a control whose place already says what it is. Screen readers still get the label. */
  hidesLabel?: boolean;
}

function Labelled({
  label,
  hidesLabel,
  children,
}: LabelProps & { children(id: string): ComponentChildren }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={hidesLabel ? "visually-hidden" : undefined}>
        {label}
      </label>
      {children(id)}
    </div>
  );
}

export type Choice<T> = readonly [value: T, label: string];

interface SelectProps<T> extends LabelProps {
  value: T;
  choices: readonly Choice<T>[];
  isInvalid?: boolean;
  onChange(value: T): void;
}

/** A value that is not among the choices, as from a hand-written recipe, is shown as it is. */
export function Select<T>({ value, choices, isInvalid, onChange, ...label }: SelectProps<T>) {
  const isListed = choices.some(([choice]) => choice === value);
  const all: readonly Choice<T>[] = isListed
    ? choices
    : [...choices, [value, JSON.stringify(value)]];
  return (
    <Labelled {...label}>
      {(id) => (
        <select
          id={id}
          aria-invalid={isInvalid}
          value={all.findIndex(([choice]) => choice === value)}
          onChange={(event) => {
            const chosen = all[event.currentTarget.selectedIndex];
            if (chosen) onChange(chosen[0]);
          }}
        >
          {all.map(([, text], index) => (
            <option key={index} value={index}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

interface MenuProps<T> {
  label: string;
  prompt?: string;
  choices: readonly Choice<T>[];
  onChoose(value: T): void;
}

/** A list of actions. On a closed select, a key would choose one at once, so it opens the list. */
export function Menu<T>({ label, prompt = label, choices, onChoose }: MenuProps<T>) {
  const openOnKey = (event: KeyboardEvent & { currentTarget: HTMLSelectElement }) => {
    const wouldChoose =
      /^(Arrow\w+|Page\w+|Home|End|\S)$/.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (!wouldChoose || !event.currentTarget.showPicker) return;
    event.preventDefault();
    event.currentTarget.showPicker();
  };
  return (
    <div class="field">
      <select
        aria-label={label}
        onKeyDown={openOnKey}
        onChange={({ currentTarget }) => {
          const chosen = choices[currentTarget.selectedIndex - 1];
          currentTarget.selectedIndex = 0;
          if (chosen) onChoose(chosen[0]);
        }}
      >
        <option>{prompt}…</option>
        {choices.map(([, text], index) => (
          <option key={index}>{text}</option>
        ))}
      </select>
    </div>
  );
}

interface TextProps extends LabelProps {
  value: string | undefined;
  placeholder?: string;
  isCount?: boolean;
  /** Called on Enter or on leaving the field, with undefined if it is empty. */
  onChange(value: string | undefined): void;
}

export function TextField({ value, placeholder, isCount, onChange, ...label }: TextProps) {
  // Kept here, so that a run that ends during typing does not put the old text back.
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => setDraft(value), [value]);
  return (
    <Labelled {...label}>
      {(id) => (
        <input
          id={id}
          {...(isCount ? { type: "number", min: 0 } : { type: "text" })}
          value={draft ?? ""}
          placeholder={placeholder}
          spellcheck={false}
          autocomplete="off"
          onInput={(event) => setDraft(event.currentTarget.value)}
          onChange={({ currentTarget }) => {
            if (currentTarget.reportValidity()) onChange(currentTarget.value || undefined);
          }}
        />
      )}
    </Labelled>
  );
}

interface CheckboxProps {
  label: string;
  hint?: string;
  checked: boolean | undefined;
  /** Called with undefined for "off", which is how a recipe says it. */
  onChange(checked: true | undefined): void;
}

export function Checkbox({ label, hint, checked, onChange }: CheckboxProps) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={checked ?? false}
        onChange={(event) => onChange(event.currentTarget.checked || undefined)}
      />
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

interface DisclosureProps {
  summary: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

/** Draws what it holds only while open, which matters for thousands of columns. */
export function Disclosure({ summary, children, ...rest }: DisclosureProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details {...rest} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
