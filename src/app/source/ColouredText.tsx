import { useMemo, type ReactNode } from "react";
import { classes } from "../widgets/classes.ts";
import { ElementText } from "../widgets/ElementText.tsx";
import { useMarks } from "./marks.ts";
import { piecesOf } from "./pieces.ts";

/** A file's text with its syntax, errors and elements coloured. */
export function ColouredText({ file, text }: { readonly file: string; readonly text: string }): ReactNode {
  const { diagnostics, explanation } = useMarks(file);
  const pieces = useMemo(
    () => piecesOf(text, [...(diagnostics ?? []), ...(explanation ?? [])]),
    [text, diagnostics, explanation],
  );
  return pieces.map(({ start, text: part, classes: names, elements }) => (
    <span key={start} className={classes(...names)}>
      {elements ? <ElementText elements={elements}>{part}</ElementText> : part}
    </span>
  ));
}
