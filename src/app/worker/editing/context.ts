/** Where the cursor stands. The text there is nearly always half typed, so this reads brackets and does not parse. */
export interface CursorContext {
  /** The words before each `{` that is still open, outermost first; none for a bracket that opens an expression. */
  readonly blocks: readonly (readonly string[])[];
  /** The indentation of the line with the innermost open bracket. */
  readonly margin: string | undefined;
  readonly within: "code" | "string" | "comment";
  /** The cursor's line up to the cursor. */
  readonly line: string;
}

const TOKENS =
  /(?<comment>(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$))|<<-?(?<marker>\w+)\n[^]*?(?:(?<ended>\n\s*\k<marker>\b)|$)|(?<string>"(?:\$\{[^}\n]*\}?|[^"\\\n]|\\.)*(?<closed>")?)|[{}[\]()]/g;

export function contextAt(before: string): CursorContext {
  const blocks: string[][] = [];
  const margins: string[] = [];
  let within: CursorContext["within"] = "code";
  for (const { 0: token, index, groups = {} } of before.matchAll(TOKENS)) {
    if (/^[{[(]$/.test(token)) {
      const header = before.slice(before.lastIndexOf("\n", index) + 1, index);
      blocks.push(token === "{" && /^[\w\s"-]+$/.test(header) ? (header.match(/[\w-]+/g) ?? []) : []);
      margins.push(/^[ \t]*/.exec(header)![0]);
    } else if (token.length === 1 && "}])".includes(token)) {
      blocks.pop();
      margins.pop();
    } else if (index + token.length < before.length) continue;
    else if (groups.comment !== undefined) within = "comment";
    else if (groups.ended !== undefined) continue;
    else if (/\$\{[^}]*$/.test(token)) blocks.push([]);
    else if (!groups.closed) within = "string";
  }
  return { blocks, margin: margins.at(-1), within, line: before.slice(before.lastIndexOf("\n") + 1) };
}

/** The names of the nested blocks that lead from a resource to the cursor; undefined where no arguments are written. */
export function pathOf({ blocks }: CursorContext): string[] | undefined {
  const nested = blocks.slice(1);
  if (nested.some(({ length }) => length === 0) || nested.at(-1)?.[0] === "dynamic") return undefined;
  return nested.flatMap(([word = "", label = ""], index) =>
    word === "dynamic" ? label : nested[index - 1]?.[0] === "dynamic" ? [] : word,
  );
}
