// Everything in a reply may hold a stranger's text, so none of it is written into Markdown except through these.

/** Inline code, which GitHub neither formats nor searches for mentions and links. */
export function code(text: string): string {
  const line = text.replaceAll(/(?<!\s)\s*\n\s*/g, " ");
  const ticks = "`".repeat(longestRun(line) + 1);
  return line.trim() === "" ? "" : /^`|`$/.test(line) ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}

function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** Quoted strings, and words that GitHub would take for markup, a mention, an issue or a link. */
const LITERAL =
  /("(?:[^"\\\n]|\\.){0,400}"|`[^`\n]+`|(?<![^\s"`])[^\s"`]*(?:[_*<>[\]@#&~$\\|]|:\/\/|www\.|:\w+:)[^\s"`]*?(?=[.,;:)]{0,3}(?:[\s"`]|$)))/;

/** Sentences, with every name and value in them set as code. */
export function prose(text: string): string {
  const parts = text.replaceAll(/(?<!\s)\s*\n\s*/g, " ").split(LITERAL);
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

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${prose(item)}`).join("\n");
}
