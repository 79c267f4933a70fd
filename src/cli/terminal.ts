import type { Line, Loader, Span } from "../core/internal.ts";

/** All that the command uses of the process that it runs in. */
export interface Terminal {
  readonly out: (text: string) => void;
  readonly err: (text: string) => void;
  readonly readInput: () => Promise<string>;
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly loader: Loader;
  /** Standard output is a terminal that takes colour. */
  readonly colours: boolean;
}

const CODES: Record<NonNullable<Span["style"]>, string> = {
  create: "32",
  update: "33",
  delete: "31",
  read: "36",
  heading: "1",
  muted: "90",
  unknown: "3",
  replace: "31",
  error: "1;31",
  warning: "1;33",
};

export function coloured(lines: readonly Line[]): string {
  const paint = ({ text, style }: Span): string => (style ? `\u001B[${CODES[style]}m${text}\u001B[0m` : text);
  return lines.map(({ spans }) => `${spans.map(paint).join("")}\n`).join("");
}
