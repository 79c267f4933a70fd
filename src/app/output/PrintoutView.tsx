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
import { lineAt, PAGE_LINES, type Printout } from "../worker/printout.ts";
import { PrintoutPage } from "./PrintoutPage.tsx";
import "./printout.css";

interface Props {
  readonly label: string;
  readonly printout: Printout;
  /** Long lines break, unless there are so many that they must all be of one height. */
  readonly wrapping?: boolean;
  readonly stale?: boolean;
  /** A line was clicked, or chosen with the arrow keys and Enter. */
  readonly onAsk?: (line: Line) => void;
  /** A line to scroll to. */
  readonly reveal?: number;
}

const VIRTUAL_PAST = 2000;
const SETTLING_MS = 1500;
const LINE_HEIGHT = 20;
const PAGE_HEIGHT = PAGE_LINES * LINE_HEIGHT;
const NOTHING: Printout = { count: 0, widest: 0, pages: [] };

/** A region that holds printed lines and nothing else. */
export function PrintoutView({ label, printout: newest, wrapping, stale, onAsk, reveal }: Props): ReactNode {
  // Deferred, so that a long plan is drawn in slices between keystrokes.
  const printout = useDeferredValue(newest, newest.pages.length > 3 ? NOTHING : newest);
  const region = useRef<HTMLElement>(null);
  const [middle, setMiddle] = useState(0);
  const [current, setCurrent] = useState<number>();
  const [spoken, setSpoken] = useState("");
  const { count, widest, pages } = printout;
  const virtual = count > VIRTUAL_PAST;
  const from = virtual ? Math.max(0, Math.min(middle, pages.length - 1) - 1) : 0;
  const to = virtual ? from + 3 : pages.length;
  const revealed = count > 0 ? reveal : undefined;

  // The line stays in view while the findings and the steps take their room.
  useEffect(() => {
    if (revealed === undefined) return undefined;
    const element = region.current!;
    const observer = new ResizeObserver(() => revealLine(element, revealed));
    const timer = setTimeout(() => observer.disconnect(), SETTLING_MS);
    observer.observe(element);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, [revealed]);

  function ask(index: number): void {
    const line = lineAt(printout, index);
    if (!line?.address) return;
    setCurrent(index);
    onAsk?.(line);
  }

  function handleClick({ target }: MouseEvent): void {
    const line = target instanceof Element && target.closest<HTMLElement>("[data-line]");
    if (line && getSelection()?.type !== "Range") ask(Number(line.dataset.line));
  }

  function handleKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && current !== undefined) return ask(current);
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const top = Math.floor(region.current!.scrollTop / LINE_HEIGHT);
    const inView =
      current !== undefined && current >= top && current <= top + region.current!.clientHeight / LINE_HEIGHT;
    const index = Math.max(0, Math.min(count - 1, inView ? current + direction : top));
    setCurrent(index);
    setSpoken(lineText(lineAt(printout, index) ?? { spans: [] }));
    scrollToLine(region.current!, index);
  }

  return (
    <>
      <section
        ref={region}
        className={classes("printout", onAsk && "asking", stale && "stale", wrapping && !virtual && "wrapping")}
        aria-label={label}
        aria-description={onAsk && "Up and Down choose a line, and Enter shows why it is there."}
        tabIndex={0}
        onScroll={({ currentTarget }) =>
          setMiddle(Math.floor((currentTarget.scrollTop + currentTarget.clientHeight / 2) / PAGE_HEIGHT))
        }
        onClick={onAsk && handleClick}
        onKeyDown={onAsk && handleKeyDown}
      >
        <pre
          style={
            virtual
              ? { width: `${widest + 4}ch`, height: count * LINE_HEIGHT, paddingTop: from * PAGE_HEIGHT }
              : undefined
          }
        >
          {pages.slice(from, to).map((page, index) => {
            const number = from + index;
            const holdsCurrent = current !== undefined && Math.floor(current / PAGE_LINES) === number;
            return (
              <PrintoutPage
                key={number}
                page={page}
                first={number * PAGE_LINES}
                current={holdsCurrent ? current : undefined}
              />
            );
          })}
        </pre>
      </section>
      <p className="unseen" aria-live="polite">
        {spoken}
      </p>
    </>
  );
}

/** Unless the line and the few after it are in view, it goes near the top. */
function revealLine(region: HTMLElement, index: number): void {
  const top = index * LINE_HEIGHT - region.scrollTop;
  if (top < 0 || top + 5 * LINE_HEIGHT > region.clientHeight) region.scrollTop = (index - 5) * LINE_HEIGHT;
}

/** Scrolls as little as shows the line and its neighbours. */
function scrollToLine(region: HTMLElement, index: number): void {
  const latest = (index - 1) * LINE_HEIGHT;
  const earliest = (index + 3) * LINE_HEIGHT - region.clientHeight;
  region.scrollTop = Math.min(latest, Math.max(earliest, region.scrollTop));
}
