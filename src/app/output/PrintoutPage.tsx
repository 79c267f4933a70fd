import { Fragment, memo, type CSSProperties, type ReactNode } from "react";
import { lineText, type Span } from "../../core/light.ts";
import { useElements } from "../store/elements.ts";
import { revealRange } from "../store/view.ts";
import { classes } from "../widgets/classes.ts";
import { ElementText } from "../widgets/ElementText.tsx";
import { linesOf, type PrintedLine } from "../../views/printout.ts";

interface Props {
  readonly page: string;
  /** The position of its first line, from 0. */
  readonly first: number;
  readonly current?: number;
}

/** Real line ends between the lines keep the text exactly what the command prints, for copying and for tools. */
export const PrintoutPage = memo(function PrintoutPage({ page, first, current }: Props): ReactNode {
  return linesOf(page).map((line, index) => (
    <Fragment key={index}>
      <span
        className={classes(
          "line",
          line.address && "asks",
          line.differs && "differs",
          first + index === current && "current",
        )}
        style={measuresOf(lineText(line))}
        data-line={first + index}
      >
        <LineText line={line} />
      </span>
      {"\n"}
    </Fragment>
  ));
});

/** In characters, for printout.css to wrap by. */
function measuresOf(text: string): CSSProperties {
  return { "--indent": /^[-+~/ ]*/.exec(text)![0].length, "--length": text.length } as CSSProperties;
}

function LineText({ line }: { readonly line: PrintedLine }): ReactNode {
  const { spans, place } = line;
  const parts = spans.map((span, position) =>
    span.element ? <ElementSpan key={position} span={span} /> : styled(span, position),
  );
  if (!place) return parts;
  const [, margin, rest] = /^([│ ]*)(.*)/s.exec(lineText(line))!;
  return (
    <>
      {margin}
      <button type="button" className="link" title="Go to this place" onClick={() => revealRange(place, true)}>
        {margin ? rest : parts}
      </button>
    </>
  );
}

/** The spaces that line up an equals sign with those around it. */
const ALIGNMENT = /^([^=]*?)( +)( = .*)$/s;

function styled({ text, style, assumed }: Span, key?: number): ReactNode {
  if (style ?? assumed) {
    return (
      <span
        key={key}
        className={classes(style, assumed && "assumed")}
        title={assumed ? "This rests on a stand-in value." : undefined}
      >
        {text}
      </span>
    );
  }
  const [, name, alignment, rest] = (text.includes("  = ") && ALIGNMENT.exec(text)) || [];
  if (!alignment) return text;
  return (
    <Fragment key={key}>
      {name}
      <span className="alignment">{alignment}</span>
      {rest}
    </Fragment>
  );
}

function ElementSpan({ span }: { readonly span: Span }): ReactNode {
  const coloured = useElements(({ colours }) => colours.has(span.element!));
  return coloured ? <ElementText elements={[span.element!]}>{styled(span)}</ElementText> : styled(span);
}
