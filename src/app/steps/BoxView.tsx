import type { ReactNode } from "react";
import { classes } from "../widgets/classes.ts";
import { useElementProps } from "../widgets/element.ts";
import { TITLE_HEIGHT, type Box } from "./layout.ts";

interface Props {
  readonly box: Box;
  /** For a text that is, or was, too long to show whole. */
  readonly onToggle?: () => void;
}

export function BoxView({ box, onToggle }: Props): ReactNode {
  const { item, x, y, width, height, lines, note, cut, depth } = box;
  const { className, ...pointing } = useElementProps(item.element ? [item.element] : []);
  return (
    <li
      className={classes("box", className, item.state, item.children && "container")}
      style={{ left: x, top: y - TITLE_HEIGHT, width, height }}
      data-box={box.key}
      aria-level={depth + 1}
      {...pointing}
    >
      {lines.map((line, index) => (
        <span key={index}>{line}</span>
      ))}
      {note.map((line, index) => (
        <small key={index}>{line}</small>
      ))}
      {onToggle && (
        <button
          type="button"
          aria-label="Whole text"
          title={cut ? "Show the whole text" : "Shorten"}
          aria-expanded={!cut}
          onClick={onToggle}
        />
      )}
    </li>
  );
}
