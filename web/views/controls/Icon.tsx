const PATHS = {
  add: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9",
  swap: "M5 13V3M2.5 5.5L5 3l2.5 2.5M11 3v10M8.5 10.5L11 13l2.5-2.5",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  chevron: "M4 6l4 4 4-4",
  play: "M5 3l8 5-8 5z",
  file: "M4 1.5h5l3.5 3.5v9.5H4zM9 1.5V5h3.5",
  key: "M7.5 8a2.75 2.75 0 11-5.5 0 2.75 2.75 0 015.5 0zM7.5 8H14M11.5 8v2.5M14 8v2",
  grip: "M6 4v.01M10 4v.01M6 8v.01M10 8v.01M6 12v.01M10 12v.01",
  notice: "M8 1.75a6.25 6.25 0 100 12.5 6.25 6.25 0 000-12.5zM8 7.5V11M8 5v.01",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01",
  lock: "M4 7h8v6.5H4zM5.5 7V5a2.5 2.5 0 015 0v2",
  sort: "M3 4h4M3 8h7M3 12h10",
  merge: "M2 4h2c3 0 2 4 5 4h5M2 12h2c3 0 2-4 5-4M12 6l2 2-2 2",
  union: "M3 2.5h10v4H3zM3 9.5h10v4H3z",
  join: "M10 8a4 4 0 11-8 0 4 4 0 018 0zM14 8a4 4 0 11-8 0 4 4 0 018 0z",
  table: "M2.5 3h11v10h-11zM2.5 6.5h11M6.5 6.5V13",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

/** It stays focusable when disabled, so that moving an item to the end of a list keeps the focus. */
export function IconButton({ icon, label, disabled = false, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class="quiet square"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}
