import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const ROW_HEIGHT = 28;
const HEADER_HEIGHT = 44;

/** Browsers cap an element's height. Past this, a pixel of scrolling stands for several rows. */
const TALLEST = 6e6;

/** Which rows and pixels of a grid are in view. Like a spreadsheet, it scrolls by whole rows. */
export function useViewport(scroller: RefObject<HTMLElement | null>, rowCount: number) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [left, setLeft] = useState(0);
  const [wantedRow, setWantedRow] = useState(0);
  const ownScrollTop = useRef(0);
  const wheelRest = useRef(0);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [scroller]);

  const wholeRows = Math.max(1, Math.floor((size.height - HEADER_HEIGHT) / ROW_HEIGHT));
  const lastFirstRow = Math.max(0, rowCount - wholeRows);
  const scrollRange = Math.min(lastFirstRow * ROW_HEIGHT, TALLEST);
  const firstRow = Math.min(wantedRow, lastFirstRow);

  function scrollToRow(row: number) {
    const first = Math.max(0, Math.min(row, lastFirstRow));
    setWantedRow(first);
    if (!scroller.current) return;
    scroller.current.scrollTop = (first / Math.max(1, lastFirstRow)) * scrollRange;
    ownScrollTop.current = scroller.current.scrollTop;
  }

  function onScroll({ currentTarget }: { currentTarget: HTMLElement }) {
    const { scrollTop, scrollLeft } = currentTarget;
    setLeft(scrollLeft);
    // Our own scrolling knows its row better than the rounded position does.
    if (scrollTop === ownScrollTop.current) return;
    ownScrollTop.current = scrollTop;
    const isAtEnd = scrollTop >= scrollRange - 1;
    setWantedRow(isAtEnd ? lastFirstRow : Math.round((scrollTop / scrollRange) * lastFirstRow));
  }

  /** Keeps the wheel at its usual pace where the scroll bar is scaled. */
  function onWheel(event: WheelEvent) {
    const isVertical =
      Math.abs(event.deltaY) > Math.abs(event.deltaX) && !event.shiftKey && !event.ctrlKey;
    if (scrollRange < TALLEST || !isVertical) return;
    event.preventDefault();
    wheelRest.current +=
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / ROW_HEIGHT : event.deltaY;
    const rows = Math.trunc(wheelRest.current);
    wheelRest.current -= rows;
    scrollToRow(firstRow + rows);
  }

  return { ...size, left, firstRow, wholeRows, scrollRange, scrollToRow, onScroll, onWheel };
}
