import type { Path } from "../base/index.ts";

/** A piece of a printed line. Plain data, so it can leave the worker. */
export interface Span {
  readonly text: string;
  readonly style?:
    "create" | "update" | "delete" | "read" | "heading" | "muted" | "unknown" | "replace" | "error" | "warning";
  /** The `originKey` of the value printed here, if it is an element of a collection or a whole nested block. */
  readonly element?: string;
  /** The value rests on a stand-in. */
  readonly assumed?: boolean;
}

export interface Line {
  readonly spans: readonly Span[];
  /** The resource instance, or `output.NAME`, that the line belongs to. */
  readonly address?: string;
  /** The part of it that the line prints: in `after`, or in `before` if the line shows a removal. */
  readonly path?: Path;
  readonly side?: "before" | "after";
  /** The line is in the note on what changed outside Terraform, so it prints a part of `Plan.drift`. */
  readonly drift?: boolean;
}

export function lineText(line: Line): string {
  const { spans } = line;
  let text = "";
  for (let index = 0; index < spans.length; index++) text += spans[index]!.text;
  return text;
}

export function joinLines(lines: readonly Line[]): string {
  return lines.length === 0 ? "" : `${lines.map(lineText).join("\n")}\n`;
}

export function plainLine(text: string, style?: Span["style"]): Line {
  return { spans: text === "" ? [] : [style ? { text, style } : { text }] };
}

export const BLANK: Line = { spans: [] };
