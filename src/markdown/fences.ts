export interface Fence {
  readonly info: string;
  readonly text: string;
  /** The line of the opening fence, from 1. */
  readonly line: number;
}

/** The margin may hold the marks of quotes and of list items. */
const OPENING = /^((?:[ \t>]|[-*+] |\d+[.)] )*)(`{3,}(?=[^`]*$)|~{3,})(.*)$/;

/**
 * The fenced code blocks of a page. A CommonMark parser would miss those that MDX and MkDocs allow: at any
 * indentation, and directly inside a tag or an admonition.
 */
export function fencesIn(markdown: string): Fence[] {
  const lines = markdown.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const fences: Fence[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [, margin = "", fence, info = ""] = OPENING.exec(lines[at]!) ?? [];
    if (!fence) continue;
    const line = at + 1;
    const ownMargin = new RegExp(margin.includes(">") ? `^[ \\t>]{0,${margin.length}}` : `^[ \\t]{0,${margin.length}}`);
    const closing = new RegExp(`^ {0,3}${fence}+\\s*$`);
    let text = "";
    while (++at < lines.length) {
      const content = lines[at]!.replace(ownMargin, "");
      if (closing.test(content)) break;
      text += `${content}\n`;
    }
    fences.push({ info: info.trim(), text, line });
  }
  return fences;
}
