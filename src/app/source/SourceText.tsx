import { useEffect, useMemo, useRef, type ReactNode } from "react";
import { positionAt } from "../../core/light.ts";
import { useView } from "../store/view.ts";
import { classes } from "../widgets/classes.ts";
import { ElementText } from "../widgets/ElementText.tsx";
import { useMarks } from "./marks.ts";
import { piecesOf } from "./pieces.ts";
import "./source.css";

interface Props {
  readonly file: string;
  readonly text: string;
  /** A textarea to lay over the text. */
  readonly children?: ReactNode;
}

/** Colouring more than this would hold up the page. */
const MOST_COLOURED = 30_000;
const LINE_HEIGHT = 20;

/** The source with its colours, and without Monaco. */
export function SourceText({ file, text, children }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { diagnostics, explanation } = useMarks(file);
  const pieces = useMemo(
    () => (text.length > MOST_COLOURED ? undefined : piecesOf(text, [...(diagnostics ?? []), ...(explanation ?? [])])),
    [text, diagnostics, explanation],
  );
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
    <div ref={scroller} className="source-text" tabIndex={children ? undefined : 0}>
      <div>
        <pre aria-hidden={children ? true : undefined}>
          {pieces?.map(({ start, text: part, classes: names, elements }) => (
            <span key={start} className={classes(...names)}>
              {elements ? <ElementText elements={elements}>{part}</ElementText> : part}
            </span>
          )) ?? text}
          {children && "\n"}
        </pre>
        {children}
      </div>
    </div>
  );
}
