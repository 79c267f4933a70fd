import { diffChars } from "diff";
import { LIMITS } from "../../base/index.ts";
import { FENCE, withoutStrings } from "../../plans/text/index.ts";

const LABEL_COUNTS = new Map(
  Object.entries({
    resource: 2,
    data: 2,
    ephemeral: 2,
    variable: 1,
    output: 1,
    module: 1,
    provider: 1,
    check: 1,
    locals: 0,
    terraform: 0,
    moved: 0,
    removed: 0,
    import: 0,
  }),
);
const KEYWORDS = [...LABEL_COUNTS.keys()];

const HEADER = /^(?<indent>\s*)(?<word>[A-Za-z]+)(?<labels>(?:\s+(?:["“”][^"“”]*["“”]|[\w-]+)){0,2})\s*(?:\{|$)/;

export interface Header {
  /** The keyword that was meant, which `word` may misspell. */
  readonly keyword: string;
  readonly word: string;
  readonly labels: readonly string[];
  readonly indent: number;
}

/** Reads a line as the start of a top-level block. Its brace may stand on the next line. */
export function readHeader(line: string, next: string = ""): Header | undefined {
  if (!line.includes("{") && next.trim() !== "{") return undefined;
  const { indent = "", word, labels: labelText = "" } = HEADER.exec(line)?.groups ?? {};
  if (!word) return undefined;
  const labels = labelText.match(/["“”][^"“”]*["“”]|[\w-]+/g)?.map((label) => label.replaceAll(/["“”]/g, "")) ?? [];
  const mayBeMisspelt = !LABEL_COUNTS.has(word) && /["“]/.test(labelText);
  const keyword = KEYWORDS.find(
    (known) =>
      LABEL_COUNTS.get(known) === labels.length && (mayBeMisspelt ? isMisspelling(word, known) : word === known),
  );
  return keyword ? { keyword, word, labels, indent: indent.length } : undefined;
}

function isMisspelling(word: string, keyword: string): boolean {
  const maxEditLength = keyword.length > 4 ? 2 : 0;
  if (Math.abs(word.length - keyword.length) > maxEditLength) return false;
  return diffChars(word.toLowerCase(), keyword, { maxEditLength }) !== undefined;
}

/** Follows brackets through lines of code, passing over strings, comments and heredocs. */
export class Nesting {
  /** The closing brackets that are still owed, outermost first. */
  readonly owed: string[] = [];
  private heredoc: string | undefined;

  get inHeredoc(): boolean {
    return this.heredoc !== undefined;
  }

  read(line: string): void {
    if (this.heredoc !== undefined) {
      if (line.trim() === this.heredoc) this.heredoc = undefined;
      return;
    }
    if (!/[{}[\]()<]/.test(line)) return;
    const code = withoutStrings(line).replace(/(?:#|\/\/).*/, "");
    for (const bracket of code.match(/[{}[\]()]/g) ?? []) {
      const opening = "{[(".indexOf(bracket);
      // The parser refuses what is any deeper, and each closing bracket is looked for among all that are owed.
      if (opening >= 0 && this.owed.length <= LIMITS.nesting.most) this.owed.push("}])"[opening]!);
      else if (this.owed.includes(bracket)) this.owed.length = this.owed.lastIndexOf(bracket);
    }
    this.heredoc = /<<[-~]?\s?(\w+)$/.exec(code.trimEnd())?.[1];
  }
}

const PROSE = /^(?:#{2,} |\*\*|<\/|Error: |\$ |[A-Z][\w'’]*[,:]? [^={}]*$|[A-Z][\w'’]*:$)/;

/** The end, exclusive, of the block that starts at a line. One that is never closed ends where its code does. */
export function endOfBlock(lines: readonly string[], start: number, fenced: boolean): number {
  const nesting = new Nesting();
  const { indent } = readHeader(lines[start]!, lines[start + 1])!;
  let end = start;
  for (; end < lines.length && !FENCE.test(lines[end]!); end++) {
    const line = lines[end]!;
    if (end > start && !nesting.inHeredoc) {
      const header = readHeader(line);
      if (
        header &&
        header.labels.length > 0 &&
        header.indent <= indent &&
        !(header.keyword === "data" && /^\s*check/.test(lines[start]!))
      )
        break;
      if (lines[end - 1] === "" && PROSE.test(line) && !(fenced && line.startsWith("#"))) break;
    }
    nesting.read(line);
    if (nesting.owed.length === 0 && (end > start || line.includes("{"))) return end + 1;
  }
  while (end > start + 1 && lines[end - 1] === "") end--;
  return end;
}

/** The end, exclusive, of the statement or value that starts at a line: where its brackets are closed. */
export function endOfBrackets(lines: readonly string[], start: number): number {
  const nesting = new Nesting();
  let end = start;
  do nesting.read(lines[end++]!);
  while (end < lines.length && !FENCE.test(lines[end]!) && (nesting.owed.length > 0 || nesting.inHeredoc));
  return end;
}
