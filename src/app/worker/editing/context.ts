/** Where the cursor stands. The text there is nearly always half typed, so this reads brackets and does not parse. */
export interface Context {
  /** The words before each `{` that is still open, outermost first; none for a bracket that opens an expression. */
  readonly blocks: readonly (readonly string[])[];
  readonly within: "code" | "string" | "comment";
  /** The cursor's line up to the cursor. */
  readonly line: string;
}

const TOKENS =
  /(?<comment>(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$))|<<-?(?<marker>\w+)\n[^]*?(?:\n\s*\k<marker>\b|$)|(?<string>"(?:\$\{[^}\n]*\}?|[^"\\\n]|\\.)*(?<closed>")?)|[{}[\]()]/g;

export function contextAt(before: string): Context {
  const blocks: string[][] = [];
  let within: Context["within"] = "code";
  for (const { 0: token, index, groups = {} } of before.matchAll(TOKENS)) {
    if (/^[{[(]$/.test(token)) {
      const header = before.slice(before.lastIndexOf("\n", index) + 1, index);
      blocks.push(token === "{" && /^[\w\s"-]+$/.test(header) ? (header.match(/[\w-]+/g) ?? []) : []);
    } else if (token.length === 1 && "}])".includes(token)) blocks.pop();
    else if (index + token.length < before.length) continue;
    else if (groups.comment !== undefined) within = "comment";
    else if (/\$\{[^}]*$/.test(token)) blocks.push([]);
    else if (!groups.closed) within = "string";
  }
  return { blocks, within, line: before.slice(before.lastIndexOf("\n") + 1) };
}

/** The names of the nested blocks that lead from a resource to the cursor; undefined where no arguments are written. */
export function pathOf({ blocks }: Context): string[] | undefined {
  const nested = blocks.slice(1);
  if (nested.some(({ length }) => length === 0) || nested.at(-1)?.[0] === "dynamic") return undefined;
  return nested.flatMap(([word = "", label = ""], index) =>
    word === "dynamic" ? label : nested[index - 1]?.[0] === "dynamic" ? [] : word,
  );
}
