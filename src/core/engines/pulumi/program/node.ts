import { checkLimit, type Range } from "../../../base/index.ts";
import { parse, type Grammar } from "./parse.ts";
import type { Expression, Primitive, Statement } from "./tree.ts";

/** A node of Lezer's tree with its text, and without comments and the punctuation that only separates. */
export interface Node {
  readonly name: string;
  readonly text: string;
  readonly range: Range;
  readonly children: readonly Node[];
}

const NOISE = /^(?:[(){};]|\w*Comment|Type(?:Annotation|Def|ArgList|ParamList)|Optional|Interpolation(?:Start|End))$/;

export function readTree(grammar: Grammar, file: string, text: string): { root: Node; syntaxErrors: Range[] } {
  const { tree, stoppedAt } = parse(grammar, text);
  const syntaxErrors: Range[] = [];
  const cursor = tree.cursor();
  const read = (depth: number): Node => {
    checkLimit("nesting", depth);
    const { name, from: start, to: end } = cursor;
    const range = { file, start, end };
    if (cursor.type.isError) syntaxErrors.push(range);
    const children: Node[] = [];
    if (cursor.firstChild()) {
      do if (!NOISE.test(cursor.name)) children.push(read(depth + 1));
      while (cursor.nextSibling());
      cursor.parent();
    }
    return { name, text: text.slice(start, end), range, children };
  };
  const root = read(0);
  // Errors inside types are passed over, but a part of a program must never pass for the whole.
  if (stoppedAt !== null) syntaxErrors.push({ file, start: stoppedAt, end: stoppedAt });
  return { root, syntaxErrors };
}

/** The runs of nodes between separators, without empty ones. */
export function split(nodes: readonly Node[], separator: string = ","): Node[][] {
  const runs: Node[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) runs.push([]);
    else runs.at(-1)!.push(node);
  }
  return runs.filter((run) => run.length > 0);
}

/** What stands between a node's square brackets. */
export function inBrackets({ children }: Node): readonly Node[] {
  return children[0]?.name === "[" ? children.slice(1, -1) : children;
}

export function literal(value: Primitive | undefined, { range }: Node): Expression {
  return { kind: "literal", value, range };
}

export function operation(operator: string, operands: readonly Expression[], { range }: Node): Expression {
  return { kind: "operation", operator, operands, range };
}

export function unsupported(node: Node, what: string = describe(node)): Expression {
  return { kind: "unsupported", what, range: node.range };
}

export function unsupportedStatement(node: Node): Statement {
  return { kind: "do", value: unsupported(node), range: node.range };
}

/** `WhileStatement` as "this while statement". */
function describe({ name }: Node): string {
  return `this ${name.replaceAll(/(?<=.)[A-Z]/g, " $&").toLowerCase()}`;
}

const ESCAPES = new Map(Object.entries({ n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", v: "\v", 0: "\0", "\n": "" }));

/** The escapes that both languages share. `keepsUnknown` is Python's way with the others. */
export function unescape(text: string, keepsUnknown: boolean): string {
  return text.replaceAll(
    /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|(?:u\{|U000)([\da-fA-F]{1,5})\}?|(.))/gs,
    (whole, ...groups: unknown[]) => {
      const [byte, unit, point, letter = ""] = groups as (string | undefined)[];
      const hex = byte ?? unit ?? point;
      if (hex) return String.fromCodePoint(Number.parseInt(hex, 16));
      return ESCAPES.get(letter) ?? (keepsUnknown && !`\\'"`.includes(letter) ? whole : letter);
    },
  );
}

/** A string's text from `start` to `end`, with its children of the kind `hole` read as expressions. */
export function template(
  node: Node,
  { start, end, hole }: { readonly start: number; readonly end: number; readonly hole: string },
  readText: (text: string) => string,
  readHole: (hole: Node) => Expression,
): Expression {
  const parts: Expression[] = [];
  let from = start;
  for (const child of node.children.filter(({ name }) => name === hole)) {
    parts.push(literal(readText(node.text.slice(from, child.range.start - node.range.start)), node), readHole(child));
    from = child.range.end - node.range.start;
  }
  return {
    kind: "template",
    parts: [...parts, literal(readText(node.text.slice(from, end)), node)],
    range: node.range,
  };
}
