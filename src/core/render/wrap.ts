import { plainLine, type Line } from "./line.ts";

/** Terraform assumes 78 columns when it writes to no terminal, and keeps one of them free. */
const WIDTH = 77;

/** Prose as Terraform wraps it. A line that begins with a space is left as it is. */
export function wrapped(text: string): Line[] {
  return text.split("\n").flatMap((line) => (line.startsWith(" ") ? [line] : fill(line)).map((row) => plainLine(row)));
}

function fill(paragraph: string): string[] {
  const rows: string[] = [];
  for (const word of paragraph.split(" ")) {
    const last = rows.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= WIDTH) rows[rows.length - 1] = `${last} ${word}`;
    else rows.push(word);
  }
  return rows;
}
