import { runInNewContext } from "node:vm";

/** A pattern of Go's regexp package. A `character` holds JavaScript source that matches one. */
type Node =
  | { readonly kind: "character" | "anchor"; readonly source: string }
  | { readonly kind: "group"; readonly branches: readonly (readonly Node[])[] }
  | {
      readonly kind: "repeat";
      readonly node: Node;
      readonly min: number;
      readonly max: number;
      readonly source: string;
    };

/** Each as the inside of a class. Go's `\s` is narrower than JavaScript's. */
const CLASSES: Readonly<Record<string, string>> = {
  "\\d": "\\d",
  "\\D": "\\D",
  "\\w": "\\w",
  "\\W": "\\W",
  "\\s": "\\t\\n\\f\\r ",
  "\\S": "\\0-\\x08\\v\\x0e-\\x1f!-\\u{10ffff}",
  "[:alnum:]": "\\dA-Za-z",
  "[:alpha:]": "A-Za-z",
  "[:ascii:]": "\\0-\\x7f",
  "[:digit:]": "\\d",
  "[:graph:]": "!-~",
  "[:lower:]": "a-z",
  "[:print:]": " -~",
  "[:punct:]": "!-\\/:-@\\[-`{-~",
  "[:space:]": "\\t-\\r ",
  "[:upper:]": "A-Z",
  "[:word:]": "\\w",
  "[:xdigit:]": "\\dA-Fa-f",
};

const ANCHORS: Readonly<Record<string, string>> = {
  "^": "^",
  $: "$",
  "\\A": "^",
  "\\z": "$",
  "\\b": "\\b",
  "\\B": "\\B",
};
const CONTROLS: Readonly<Record<string, string>> = { a: "\x07", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** One character as JavaScript source that means it, in a class or outside. */
export function escaped(character: string, inClass: boolean = false): string {
  if (!/[ -~]/.test(character)) return `\\u{${character.codePointAt(0)!.toString(16)}}`;
  return (inClass ? /[\\\]^[-]/ : /[\\^$.*+?()[\]{}|]/).test(character) ? `\\${character}` : character;
}

class Parser {
  private rest: string;
  private readonly dot: string;

  constructor(text: string, dotMatchesAll: boolean) {
    this.rest = text;
    this.dot = dotMatchesAll ? "[^]" : "[^\\n]";
  }

  whole(): Node {
    const root = this.group();
    return this.rest === "" ? root : this.fail();
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    const found = pattern.exec(this.rest) ?? undefined;
    this.rest = this.rest.slice(found?.[0].length ?? 0);
    return found;
  }

  private fail(): never {
    throw new SyntaxError(`Cannot translate ${this.rest}`);
  }

  private group(): Node {
    const branches: Node[][] = [[]];
    while (this.rest !== "" && !this.rest.startsWith(")")) {
      if (this.take(/^\|/)) branches.push([]);
      else branches.at(-1)!.push(this.repeated(this.atom()));
    }
    return { kind: "group", branches };
  }

  private repeated(node: Node): Node {
    const [, source, least, comma, most] = this.take(/^([*+?]|\{(\d+)(,(\d*))?\})\??/) ?? [];
    if (source === undefined) return node;
    const min = Number(least ?? (source === "+" ? 1 : 0));
    const max = source === "?" ? 1 : least && !comma ? min : Number(most || Infinity);
    return {
      kind: "repeat",
      node: node.kind === "anchor" ? { kind: "group", branches: [[node]] } : node,
      min,
      max,
      source,
    };
  }

  private atom(): Node {
    if (this.take(/^\((?:\?:|\?P?<\w+>|(?!\?))/)) {
      const group = this.group();
      return this.take(/^\)/) ? group : this.fail();
    }
    const anchor = this.take(/^(?:[$^]|\\[AzbB])/);
    if (anchor) return { kind: "anchor", source: ANCHORS[anchor[0]]! };
    return { kind: "character", source: /^[(*+?]/.test(this.rest) ? this.fail() : this.character() };
  }

  private character(): string {
    if (this.take(/^\./)) return this.dot;
    const opening = this.take(/^\[\^?/)?.[0];
    if (!opening) {
      const named = this.namedClass();
      return named ? `[${named}]` : escaped(this.literal());
    }
    let inside = "";
    do inside += this.namedClass() ?? this.range();
    while (!this.take(/^\]/));
    return `${opening}${inside}]`;
  }

  private namedClass(): string | undefined {
    const [, letter, short, long] = this.take(/^\\([pP])(?:([A-Z])|\{(\w+)\})/) ?? [];
    if (letter) return `\\${letter}{${long && long.length > 3 ? `Script=${long}` : (long ?? short)}}`;
    const name = this.take(/^(?:\\[dDwWsS]|\[:\w+:\])/)?.[0];
    return name && (CLASSES[name] ?? this.fail());
  }

  private range(): string {
    const first = escaped(this.literal(), true);
    return this.take(/^-(?!\])/) ? `${first}-${escaped(this.literal(), true)}` : first;
  }

  private literal(): string {
    const [, long, short] = this.take(/^\\x(?:\{(\w+)\}|(\w\w))/) ?? [];
    if (long ?? short) return String.fromCodePoint(parseInt(long ?? short!, 16));
    const [, control, plain] = this.take(/^(?:\\([afnrtv])|(?:\\(?=[\W_])|(?!\\))([^]))/u) ?? this.fail();
    return control ? CONTROLS[control]! : plain!;
  }
}

function sourceOf(node: Node, isRoot: boolean = false): string {
  if (node.kind === "repeat") return sourceOf(node.node) + node.source;
  if (node.kind !== "group") return node.source;
  const inside = node.branches.map((branch) => branch.map((part) => sourceOf(part)).join("")).join("|");
  return isRoot ? inside : `(${inside})`;
}

const ALPHABET = Array.from(
  "aqk7053BZ-_./:@ *+=,#!$%&'()\";<>?[\\]^`{|}~bcdefghijlmnoprstuvwxyz124689ACDEFGHIJKLMNOPQRSTUVWXYé\n",
);

/** How a sample goes through a pattern: which of so many choices, and how often round a repeat. */
interface Route {
  readonly choose: (count: number) => number;
  readonly times: (node: Node) => number;
}

function sampleOf(node: Node, route: Route): string {
  const pick = <Item>(items: readonly Item[]): Item | undefined => items[route.choose(items.length)];
  if (node.kind === "group")
    return pick(node.branches)!
      .map((part) => sampleOf(part, route))
      .join("");
  if (node.kind === "repeat") {
    const length = Math.max(node.min, Math.min(node.max, route.times(node.node)));
    return Array.from({ length }, () => sampleOf(node.node, route)).join("");
  }
  if (node.kind === "anchor") return "";
  const matcher = new RegExp(node.source, "u");
  return pick(ALPHABET.filter((character) => matcher.test(character)).slice(0, 9)) ?? "";
}

export interface Pattern {
  readonly source: string;
  readonly flags?: string;
}

function parse(go: string): { root: Node; pattern: Pattern } | undefined {
  const [, caret = "", letters = "", rest = go] = /^(\^?)\(\?([ims]+)\)([^]*)/.exec(go) ?? [];
  try {
    const root = new Parser(caret + rest, letters.includes("s")).whole();
    const pattern = { source: sourceOf(root, true), flags: letters.replace("s", "") || undefined };
    // This throws for a class that JavaScript does not know.
    RegExp(pattern.source, "u");
    return { root, pattern };
  } catch (failure) {
    if (failure instanceof SyntaxError) return undefined;
    throw failure;
  }
}

/** Texts that match a Go pattern, unless an anchor in the middle of it keeps them from it. */
export function samplesOf(go: string, count: number): string[] {
  const root = parse(go)?.root;
  return Array.from({ length: root ? count : 0 }, (_, index) => {
    let step = index;
    return sampleOf(root!, {
      choose: (choices) => (step += index) % Math.max(choices, 1),
      times: () => [3, 1, 6, 0][index % 4]!,
    });
  });
}

/** Go matches in linear time. JavaScript can take for ever over a repeat of a repeat, when the text fails at its end. */
function backtracks(root: Node, { source, flags = "" }: Pattern): boolean {
  if (!/\)[*+{]/.test(source)) return false;
  const texts = [0, 3, 8].flatMap((choice) =>
    ["character", "group"].map((kind) => {
      const route: Route = {
        choose: (count) => choice % Math.max(count, 1),
        times: (node) => (node.kind === kind ? 45 : 1),
      };
      return `${sampleOf(root, route).slice(0, 400)}\0\n`;
    }),
  );
  try {
    const context = { texts, pattern: new RegExp(source, `u${flags}`) };
    runInNewContext("texts.forEach((text) => pattern.test(text))", context, { timeout: 3000 });
    return false;
  } catch {
    return true;
  }
}

const translated = new Map<string, Pattern | undefined>();

/** The JavaScript pattern that matches the same texts; nothing if there is none, or none that is safe to run. */
export function translate(go: string): Pattern | undefined {
  if (!translated.has(go)) {
    const parsed = parse(go);
    translated.set(go, parsed && !backtracks(parsed.root, parsed.pattern) ? parsed.pattern : undefined);
  }
  return translated.get(go);
}
