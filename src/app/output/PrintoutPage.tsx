import { Fragment, memo, type ReactNode } from "react";
import type { Span } from "../../core/light.ts";
import { useElements } from "../store/elements.ts";
import { classes } from "../widgets/classes.ts";
import { ElementText } from "../widgets/ElementText.tsx";
import { linesOf } from "../worker/printout.ts";

interface Props {
  readonly page: string;
  /** The number of its first line, from 0. */
  readonly first: number;
  readonly current?: number;
}

/** Real line ends between the lines keep the text exactly what the command prints, for copying and for tools. */
export const PrintoutPage = memo(function PrintoutPage({ page, first, current }: Props): ReactNode {
  return linesOf(page).map(({ spans, address, differs }, index) => (
    <Fragment key={index}>
      <span
        className={classes("line", address && "asks", differs && "differs", first + index === current && "current")}
        data-line={first + index}
      >
        {spans.map((span, position) =>
          span.element ? <ElementSpan key={position} span={span} /> : styled(span, position),
        )}
      </span>
      {"\n"}
    </Fragment>
  ));
});

function styled({ text, style, assumed }: Span, key?: number): ReactNode {
  if (!style && !assumed) return text;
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

function ElementSpan({ span }: { readonly span: Span }): ReactNode {
  const coloured = useElements(({ colours }) => colours.has(span.element!));
  return coloured ? <ElementText elements={[span.element!]}>{styled(span)}</ElementText> : styled(span);
}
