import { useCallback, useLayoutEffect, useRef, useState, type RefObject } from "react";
import { PAGE_LINES, type Printout } from "../../views/printout.ts";

/** Past this many lines, only the pages around the scroll position are drawn. */
const VIRTUAL_PAST = 2000;
const LINE_HEIGHT = 20;

export interface DrawnPages {
  readonly virtual: boolean;
  readonly from: number;
  readonly to: number;
  /** The height of the pages that are not drawn, in pixels. */
  readonly above: number;
  readonly below: number;
  readonly onScroll: () => void;
  /** Unless the line is in view with `margin` lines on each side, scrolls until it is. */
  readonly scrollToLine: (position: number, margin: number) => void;
}

/** The height that wrapped lines add to each page, by its number. */
type Excess = ReadonlyMap<number, number>;

/** Lines wrap, so a page's height is known only once it has been drawn. Until then it counts one row for each line. */
export function useDrawnPages(region: RefObject<HTMLElement | null>, { count, pages }: Printout): DrawnPages {
  const measured = useRef(new Map<number, number>());
  const [view, setView] = useState<{ readonly middle: number; readonly excess: Excess }>({
    middle: 0,
    excess: new Map(),
  });
  const wanted = useRef<{ readonly position: number; readonly margin: number } | "end">(undefined);
  const virtual = count > VIRTUAL_PAST;
  const middle = Math.min(view.middle, pages.length - 1);
  const [from, to] = virtual ? [Math.max(0, middle - 1), Math.min(pages.length, middle + 2)] : [0, pages.length];
  const rows = (page: number): number => Math.min(PAGE_LINES, count - page * PAGE_LINES) * LINE_HEIGHT;
  const heights = (excess: Excess): number[] => pages.map((_, page) => rows(page) + (excess.get(page) ?? 0));

  useLayoutEffect(() => {
    const element = region.current!;
    for (const [index, { offsetHeight }] of element.querySelectorAll<HTMLElement>(".page").entries()) {
      const page = from + index;
      const excess = Math.max(0, offsetHeight - rows(page));
      // What is in view stays where it is when a page above it turns out taller.
      if (page < middle) element.scrollBy(0, excess - (measured.current.get(page) ?? 0));
      measured.current.set(page, excess);
    }
    if (wanted.current === "end") element.scrollTo(0, element.scrollHeight);
    else if (wanted.current) bringIntoView(element, wanted.current.position, wanted.current.margin);
    wanted.current = undefined;
  });

  function onScroll(): void {
    if (!virtual) return;
    const { scrollTop, clientHeight, scrollHeight } = region.current!;
    let rest = scrollTop + clientHeight / 2;
    const found = heights(measured.current).findIndex((height) => (rest -= height) < 0);
    const page = found === -1 ? pages.length - 1 : found;
    if (page === middle) return;
    if (scrollTop + clientHeight >= scrollHeight - 1) wanted.current = "end";
    setView({ middle: page, excess: new Map(measured.current) });
  }

  const scrollToLine = useCallback(
    (position: number, margin: number): void => {
      if (bringIntoView(region.current!, position, margin)) return;
      wanted.current = { position, margin };
      setView({ middle: Math.floor(position / PAGE_LINES), excess: new Map(measured.current) });
    },
    [region],
  );

  const all = heights(view.excess);
  const sum = (part: readonly number[]): number => part.reduce((total, height) => total + height, 0);
  return { virtual, from, to, above: sum(all.slice(0, from)), below: sum(all.slice(to)), onScroll, scrollToLine };
}

/** False if the line is not drawn. Not `scrollIntoView`, which would also scroll the page that holds an embed. */
function bringIntoView(region: HTMLElement, position: number, margin: number): boolean {
  const line = region.querySelector(`[data-line="${position}"]`)?.getBoundingClientRect();
  if (!line) return false;
  const { top, bottom, height } = region.getBoundingClientRect();
  const room = Math.min(margin * LINE_HEIGHT, Math.max(0, (height - line.height) / 2));
  region.scrollTop += Math.min(line.top - room - top, Math.max(0, line.bottom + room - bottom));
  return true;
}
