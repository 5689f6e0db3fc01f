import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, IconButton } from "./Icon.tsx";

interface Props<T> {
  items: readonly T[];
  /** Names an item in the labels of its buttons. */
  nameOf(item: T, index: number): string;
  /** Shows only the items that it accepts. */
  isShown?(item: T, index: number): boolean;
  onMove(from: number, to: number): void;
  onRemove?: ((index: number) => void) | undefined;
  children(item: T, index: number): ComponentChildren;
}

/** A list whose items move by dragging their grip, or by buttons that keep the focus. */
export function Reorderable<T>({ items, nameOf, isShown, onMove, onRemove, children }: Props<T>) {
  const list = useRef<HTMLOListElement>(null);
  const dragged = useRef<number | undefined>(undefined);
  const focusNext = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    if (focusNext.current) list.current?.querySelector<HTMLElement>(focusNext.current)?.focus();
    focusNext.current = undefined;
  });

  const moveButton = (index: number, direction: "up" | "down", name: string) => {
    const to = index + (direction === "up" ? -1 : 1);
    const move = () => {
      focusNext.current = `[data-index="${to}"] > .handles > :nth-child(${direction === "up" ? 1 : 2})`;
      onMove(index, to);
    };
    return (
      <IconButton
        icon={direction}
        label={`Move ${name} ${direction}`}
        disabled={to < 0 || to >= items.length}
        onClick={move}
      />
    );
  };

  return (
    <ol ref={list} class="reorderable">
      {items.map(
        (item, index) =>
          (isShown?.(item, index) ?? true) && (
            <li
              key={index}
              data-index={index}
              onDragOver={(event) => dragged.current !== undefined && event.preventDefault()}
              onDrop={() =>
                dragged.current !== undefined &&
                dragged.current !== index &&
                onMove(dragged.current, index)
              }
            >
              {items.length > 1 && (
                <span
                  class="grip"
                  aria-hidden="true"
                  draggable
                  onDragStart={(event) => {
                    dragged.current = index;
                    event.dataTransfer?.setDragImage(
                      event.currentTarget.parentElement ?? event.currentTarget,
                      8,
                      16,
                    );
                  }}
                  onDragEnd={() => {
                    dragged.current = undefined;
                  }}
                >
                  <Icon name="grip" />
                </span>
              )}
              <div class="item">{children(item, index)}</div>
              {items.length > 1 && (
                <div class="handles">
                  {moveButton(index, "up", nameOf(item, index))}
                  {moveButton(index, "down", nameOf(item, index))}
                  {onRemove && (
                    <IconButton
                      icon="close"
                      label={`Remove ${nameOf(item, index)}`}
                      onClick={() => onRemove(index)}
                    />
                  )}
                </div>
              )}
            </li>
          ),
      )}
    </ol>
  );
}
