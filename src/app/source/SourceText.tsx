import { useEffect, useRef, type ReactNode } from "react";
import { positionAt } from "../../core/light.ts";
import { useView } from "../store/view.ts";
import { classes } from "../widgets/classes.ts";
import "./source.css";

interface Props {
  readonly file: string;
  readonly text: string;
  /** Shown in place of the bare text. */
  readonly coloured?: ReactNode;
  /** A textarea to lay over the text. */
  readonly children?: ReactNode;
}

/** A longer text would hold up the page, so it has no colours and is laid out only where it is seen. */
const LONG_PAST = 30_000;
/** Two hundred lines, or the rest. source.css counts on that. */
const STRETCH = /(?:[^\n]*\n){200}|[^]+/g;
const LINE_HEIGHT = 20;

/** The source, without Monaco. */
export function SourceText({ file, text, coloured, children }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const long = text.length > LONG_PAST;
  const line = useView(({ reveal }) =>
    reveal?.range.file === file ? positionAt(text, reveal.range.start).line : undefined,
  );

  useEffect(() => {
    const view = scroller.current!;
    const top = ((line ?? 1) - 1) * LINE_HEIGHT;
    if (top < view.scrollTop || top > view.scrollTop + view.clientHeight - 3 * LINE_HEIGHT)
      view.scrollTop = top - view.clientHeight / 3;
  }, [line]);

  return (
    <div ref={scroller} className={classes("source-text", long && "long")} tabIndex={children ? undefined : 0}>
      <div>
        <pre aria-hidden={children ? true : undefined}>
          {long ? text.match(STRETCH)!.map((stretch, index) => <span key={index}>{stretch}</span>) : (coloured ?? text)}
          {children && "\n"}
        </pre>
        {children}
      </div>
    </div>
  );
}
