// Everything in a reply may hold a stranger's text, so none of it is written into Markdown except through these.

/** Inline code, which GitHub neither formats nor searches for mentions and links. */
export function code(text: string, most: number = Infinity): string {
  const line = cut(text, most).replaceAll(/(?<!\s)\s*\n\s*/g, " ");
  const ticks = "`".repeat(longestRun(line) + 1);
  return line.trim() === "" ? "" : /^`|`$/.test(line) ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}

function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}

function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

const QUOTED = String.raw`"(?:[^"\\\n]|\\.){0,400}"`;
/** An address with a key, which holds a quoted string and is one name all the same. */
const KEYED = String.raw`(?<![^\s(])[\w.*[\]-]{1,400}\[${QUOTED}\](?:\[${QUOTED}\]|\.?[\w*[\]-](?!"))*`;
/** A word that GitHub would take for markup, a mention, an issue or a link, or that is a name with dots. */
const MARKED = String.raw`(?<![^\s"\x60])[^\s"\x60]*(?:[_*<>[\]@#&~$\\|]|:\/\/|[a-z]{2}\.[a-z]|:\w+:)[^\s"\x60]*?(?=[.,;:)]{0,3}(?:[\s"\x60]|$))`;
const LITERAL = new RegExp(String.raw`(${KEYED}|${QUOTED}|\x60[^\x60\n]+\x60|${MARKED})`);

/** Sentences, with every name and value in them set as code. */
export function prose(text: string, most: number = Infinity): string {
  const parts = cut(text, most)
    .replaceAll(/(?<!\s)\s*\n\s*/g, " ")
    .split(LITERAL);
  return parts
    .map((part, index) =>
      index % 2 === 1 ? code(part.replace(/^`(.*)`$/, "$1")) : part.replaceAll(/[\\`*_<>[\]#|~&@]/g, "\\$&"),
    )
    .reduce((joined, part) => joined + (joined.endsWith("`") && part.startsWith("`") ? " " : "") + part, "");
}

export function fenced(language: string, text: string): string {
  const fence = "`".repeat(Math.max(3, longestRun(text) + 1));
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** The cells are Markdown already. In a table a bar ends a cell even inside code, unless it is escaped. */
export function table(rows: readonly (readonly string[])[]): string {
  const lines = rows.map((cells) => `| ${cells.map((cell) => cell.replaceAll(/(?<!\\)\\*\|/g, "\\|")).join(" | ")} |`);
  return [lines[0], `|${" --- |".repeat(rows[0]!.length)}`, ...lines.slice(1)].join("\n");
}

/** The first `most` of `total` items. */
export function bullets(
  items: readonly string[],
  most: number,
  characters: number,
  total: number = items.length,
): string {
  const lines = items.slice(0, most).map((item) => `- ${prose(item, characters)}`);
  return [...lines, ...(total > most ? [`- and ${total - most} more`] : [])].join("\n");
}

/** Folded away. The summary is whyplan's own words, and the body is Markdown already. */
export function details(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}
