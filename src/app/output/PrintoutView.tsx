import {
  useDeferredValue,
  useEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from "react";
import { lineText, type Line } from "../../core/light.ts";
import { classes } from "../widgets/classes.ts";
import { lineAt, PAGE_LINES, type Printout } from "../../views/printout.ts";
import { useDrawnPages } from "./pages.ts";
import { PrintoutPage } from "./PrintoutPage.tsx";
import "./printout.css";

interface Props {
  readonly label: string;
  readonly printout: Printout;
  readonly stale?: boolean;
  /** A line was clicked, or chosen with the arrow keys and Enter. */
  readonly onAsk?: (line: Line, number: number) => void;
  /** The number of a line to mark and scroll to. */
  readonly chosen?: number;
  /** The number of a line to scroll to. */
  readonly reveal?: number;
}

const SETTLING_MS = 1500;
const NOTHING: Printout = { count: 0, pages: [] };

/** A region that holds printed lines and nothing else. */
export function PrintoutView({ label, printout: newest, stale, onAsk, chosen, reveal }: Props): ReactNode {
  // Deferred, so that a long plan is drawn in slices between keystrokes.
  const printout = useDeferredValue(newest, newest.pages.length > 3 ? NOTHING : newest);
  const region = useRef<HTMLElement>(null);
  const { virtual, from, to, above, below, onScroll, scrollToLine } = useDrawnPages(region, printout);
  // The line that the arrow keys are on, until the plan or the story changes.
  const [cursor, setCursor] = useState<{ printout: Printout; chosen?: number; position: number }>();
  const pointed = cursor?.printout === printout && cursor.chosen === chosen ? cursor.position : undefined;
  const current = pointed ?? positionOf(printout, chosen);
  const revealed = positionOf(printout, chosen ?? reveal);
  const margin = chosen === undefined ? 5 : 0;

  // The line stays in view while the findings and the steps take their room.
  useEffect(() => {
    if (revealed === undefined) return undefined;
    const observer = new ResizeObserver(() => scrollToLine(revealed, margin));
    const timer = setTimeout(() => observer.disconnect(), SETTLING_MS);
    observer.observe(region.current!);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, [revealed, margin, scrollToLine]);

  function ask(position: number): void {
    const line = lineAt(printout, position);
    if (line?.address) onAsk?.(line, printout.numbers?.[position] ?? position);
  }

  function handleClick({ target }: MouseEvent): void {
    const line = target instanceof Element && !target.closest("button") && target.closest<HTMLElement>("[data-line]");
    if (line && getSelection()?.type !== "Range") ask(Number(line.dataset.line));
  }

  function handleKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && current !== undefined && event.target === region.current) return ask(current);
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const inView = direction ? positionsInView(region.current!) : [];
    if (!direction || inView.length === 0) return;
    event.preventDefault();
    const next = current !== undefined && inView.includes(current) ? current + direction : inView[0]!;
    const position = Math.max(0, Math.min(printout.count - 1, next));
    setCursor({ printout, chosen, position });
    scrollToLine(position, 2);
  }

  return (
    <>
      <section
        ref={region}
        className={classes("printout", onAsk && "asking", stale && "stale")}
        aria-label={label}
        aria-description={onAsk && "Up and Down choose a line, and Enter shows why it is there."}
        tabIndex={0}
        onScroll={onScroll}
        onClick={onAsk && handleClick}
        onKeyDown={onAsk && handleKeyDown}
      >
        <pre style={{ paddingTop: above, paddingBottom: below }}>
          {printout.pages.slice(from, to).map((page, index) => {
            const first = (from + index) * PAGE_LINES;
            const holdsCurrent = current !== undefined && current >= first && current < first + PAGE_LINES;
            const lines = (
              <PrintoutPage key={first} page={page} first={first} current={holdsCurrent ? current : undefined} />
            );
            return virtual ? (
              <span key={first} className="page">
                {lines}
              </span>
            ) : (
              lines
            );
          })}
        </pre>
      </section>
      <p className="unseen" aria-live="polite">
        {pointed !== undefined && lineText(lineAt(printout, pointed)!)}
      </p>
    </>
  );
}

function positionOf({ count, numbers }: Printout, number: number | undefined): number | undefined {
  const position = number === undefined ? -1 : (numbers?.indexOf(number) ?? number);
  return position >= 0 && position < count ? position : undefined;
}

function positionsInView(region: HTMLElement): number[] {
  const { top, bottom } = region.getBoundingClientRect();
  return Array.from(region.querySelectorAll<HTMLElement>("[data-line]")).flatMap((line) => {
    const box = line.getBoundingClientRect();
    return box.bottom > top + 1 && box.top < bottom ? Number(line.dataset.line) : [];
  });
}
