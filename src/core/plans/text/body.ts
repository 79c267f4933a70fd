import { checkLimit, type Path } from "../../base/index.ts";
import {
  annotateParts,
  boolValue,
  isRecord,
  isSequence,
  isWhollyKnown,
  numberValue,
  parseNumber,
  sameValue,
  stringValue,
  unknownValue,
  valueToJson,
  type Value,
} from "../../values/index.ts";
import { withoutStrings } from "./line.ts";
import {
  NOTHING,
  OTHER_SENSITIVE,
  printedRecord,
  printedSequence,
  SENSITIVE,
  unquoted,
  type Sides,
} from "./printed.ts";

// The values in a plan of Terraform 0.12 and later. Indentation is relied on only inside a heredoc, since reports lose
// it, and Atlantis moves the signs to the margin and writes `!` for `~`.

export const SIGNED = /^\s*(?:(?<sign>[-+~!])\s+)?(?<rest>.*)$/s;
export const MEMBER =
  /^(?:(?<key>"(?:[^"\\]|\\.)*"|[\w./:@-]+)\s*= (?<value>.*)|(?<block>[\w-]+) (?:"[^"]*" )?(?:\{|(?<unknown>\(known after)))/;
/** A comment, or a reporter's mark for lines left out. */
export const SKIPPED = /^(?:#|\/\/|\.\.|…|[[<(]\W*(?:snip|trunc|omit|redact|\.\.))/i;
/** Only the reporter's mark. */
const LEFT_OUT = /^[\s#/]*(?:\.\.+\s*$|\.{3}|…|[[<(]\W*(?:snip|trunc|omit|redact|\.\.))/i;
export const HEREDOC = /<<[-~]?(?<end>\w+)(?: #.*)?$/;
/** A line of the warning above a value whose sensitive mark comes or goes. Markdown may have taken its `#`. */
export const MARK_WARNING =
  /^[\s#]*(?:Warning: this (?:attribute value|block) will|(?:(?:not )?display in UI output )?after applying this change|(?:The )?(?:value )?(?:is )?unchanged\.$)/;
/** The text may break off in the middle of it. */
const FORCES = /# (?:forces|whitespace changes force)(?: re|$)/;

interface SignedLine {
  readonly sign: string;
  readonly text: string;
}

/** Reads the lines between a resource's braces. Any bracket may have lost its end. */
export class BodyReader {
  at: number;
  readonly replacePaths: Path[] = [];
  readonly unknownBlocks: Path[] = [];
  readonly hidden: Path[] = [];
  readonly respaced: Path[] = [];
  readonly readded: Path[] = [];
  readonly unlined: Path[] = [];
  readonly valueless: Path[] = [];
  readonly unfinished: Value[] = [];
  isAbridged = false;
  /** How many brackets were still open where the lines ran out, the resource's own included. */
  unclosed = 0;
  /** The resource's last attribute or block is marked as changed. */
  isLastMarked = false;
  /** What followed the last closing bracket: `-> null`, `-> (known after apply)`. */
  tail = "";
  private readonly lines: readonly string[];
  private readonly isBeyond: (at: number) => boolean;
  /** The comments that stand just above the line that is being read. */
  private remarks = "";
  /** The string that is being read, if it is printed as `jsonencode(…)`. */
  private document: Path | undefined;

  constructor(lines: readonly string[], at: number, isBeyond: (at: number) => boolean) {
    this.lines = lines;
    this.at = at;
    this.isBeyond = isBeyond;
  }

  /** Attributes, map entries and nested blocks, up to the closing brace. */
  members(path: Path): { members: Map<string, Sides>; quoted: boolean } {
    const members = new Map<string, Sides>();
    const blocks = new Map<string, Element[]>();
    let quoted = false;
    for (const { sign, text } of this.entries(path)) {
      const { key, value, block, unknown } = MEMBER.exec(text)?.groups ?? {};
      if (path.length === 0 && (key ?? block)) this.isLastMarked = /[~!]/.test(sign);
      if (key) {
        if (path.length > 0 && /[-+]/.test(sign) && this.endsInString(value!)) continue;
        const name = unquoted(key);
        quoted ||= name !== key;
        // Before 0.14, a value that changes its type is removed on one line and added on the next.
        const [earlier, sides] = [members.get(name), this.value(sign, value!, [...path, name])];
        members.set(name, { before: sides.before ?? earlier?.before, after: sides.after ?? earlier?.after });
      } else if (unknown) this.unknownBlocks.push([...path, block!]);
      else if (block) {
        const siblings = blocks.get(block) ?? [];
        blocks.set(block, siblings);
        siblings.push({ sign, ...this.value(sign, text.slice(text.indexOf("{")), [...path, block, siblings.length]) });
      }
    }
    for (const [name, elements] of blocks) members.set(name, this.sequence([...path, name], elements));
    for (const unknown of this.unknownBlocks) {
      const name = String(unknown.at(-1));
      if (unknown.length === path.length + 1 && path.every((step, index) => step === unknown[index]))
        members.set(name, { before: members.get(name)?.before, after: unknownValue() });
    }
    return { members, quoted };
  }

  /** The text breaks off in this value, of which only the start is there. */
  private endsInString(value: string): boolean {
    return /^" *$/.test(withoutStrings(value)) && !this.lines[this.at]?.trim();
  }

  /** The lines that begin an entry of the container that is being read. */
  private *entries(path: Path): Generator<SignedLine> {
    checkLimit("nesting", path.length);
    for (this.remarks = ""; this.at < this.lines.length && !this.isBeyond(this.at);) {
      const { sign = "", rest = "" } = SIGNED.exec(this.lines[this.at++]!)!.groups!;
      if (/^[}\])]/.test(rest)) {
        this.tail = rest.slice(1);
        return;
      }
      this.isAbridged ||= LEFT_OUT.test(rest);
      if (MARK_WARNING.test(rest) || (rest.startsWith("#") && !rest.includes("hidden)")))
        this.remarks = `${this.remarks.slice(-300)} ${rest.replace(/^# */, "")}`;
      else if (SKIPPED.test(rest)) this.hidden.push(this.document ?? path);
      else if (rest !== "") {
        yield { sign, text: rest };
        this.remarks = "";
      }
    }
    this.tail = "";
    this.unclosed++;
  }

  private value(sign: string, written: string, path: Path): Sides {
    const { remarks, unclosed, at } = this;
    const [old, text] = this.split(written, path);
    const inner = this.container(text, path, written);
    let { before, after } = inner ?? { before: scalar(text), after: scalar(text) };
    const lone = sign === "+" ? after : sign === "-" ? before : undefined;
    if (lone && isRecord(lone) && this.unclosed > unclosed) this.unfinished.push(lone);
    if (old !== undefined && !inner && lacksNewValue(old, text)) {
      before = after = scalar(old);
      if (sign !== "-") this.valueless.push(this.document ?? path);
    } else if (old !== undefined) before = scalar(old);
    else if (inner) {
      const [closed, outcome] = this.split(this.tail, path);
      if (closed !== undefined && outcome !== "") after = this.container(outcome, path, "")?.after ?? scalar(outcome);
    }
    const end = HEREDOC.exec(text)?.groups!.end;
    if (end && /[~!]/.test(sign) && this.lines[this.at - 1]!.trim().startsWith(end) && sameValue(before!, after!))
      (this.lines.slice(at, this.at).some((line) => LEFT_OUT.test(line)) ? this.valueless : this.unlined).push(path);
    if (after === SENSITIVE && before === SENSITIVE && /[~!]/.test(sign)) ({ before, after } = hiddenChange(remarks));
    return { before: sign === "+" ? undefined : before, after: sign === "-" ? undefined : after };
  }

  /** What stands before an arrow, if there is one, and what stands last. Notes a comment that forces replacement. */
  private split(line: string, path: Path): [old: string | undefined, text: string] {
    // Some releases print the comment before the arrow too.
    const written = line.replace(/ # forces replacement(?= -> )/, "");
    const blanked = withoutStrings(written);
    if (written !== line || FORCES.test(blanked)) this.replacePaths.push(this.document ?? path);
    const code = blanked.replace(/(?<!\s)\s*#.*/, "").replace(/,$/, "");
    const text = written.slice(0, code.length);
    const arrow = code.search(/ ->(?: |$)/);
    return arrow < 0 ? [undefined, text] : [text.slice(0, arrow), text.slice(arrow + " -> ".length)];
  }

  private container(text: string, path: Path, written: string): Sides | undefined {
    if (text.startsWith('"')) return undefined;
    if (text === "{}" && typeof path.at(-1) === "number") return printedRecord("object", new Map());
    if (text.endsWith("{")) {
      const { members, quoted } = this.members(path);
      if (members.size === 0 && this.remarks.includes("is (or was) sensitive"))
        return { before: SENSITIVE, after: SENSITIVE };
      return printedRecord(this.document ? "document" : quoted ? "map" : "object", members);
    }
    const end = HEREDOC.exec(text)?.groups!.end;
    if (end) return this.heredoc(end);
    if (text.endsWith("jsonencode(")) return this.json(path, written.includes("# whitespace changes"));
    return text.endsWith("[") ? this.sequence(path, this.elements(path)) : undefined;
  }

  private sequence(path: Path, elements: readonly Element[]): Sides {
    const objects = (sign: string): string[] =>
      elements.flatMap((each) => {
        const value = each.before ?? each.after;
        return each.sign === sign && value && isRecord(value) ? unordered(value) : [];
      });
    const removed = new Set(objects("-"));
    if (removed.size > 0 && !this.document && objects("+").some((each) => removed.has(each))) this.readded.push(path);
    return sequenceOf(elements);
  }

  private elements(path: Path): Element[] {
    const elements: Element[] = [];
    for (const { sign, text } of this.entries(path))
      elements.push({ sign, ...this.value(sign, text, [...path, elements.length]) });
    return elements;
  }

  /** The strings that hold the printed parts of a document. */
  private json(path: Path, respaced: boolean): Sides {
    const outer = this.document;
    if (respaced) this.respaced.push(outer ?? path);
    this.document ??= path;
    const elements = this.elements(path);
    this.document = outer;
    const [before, after] = (["before", "after"] as const).map((name) => {
      const value = elements.find((element) => element[name])?.[name];
      return value && isWhollyKnown(value) ? stringValue(valueToJson(value)) : value;
    });
    return { before, after };
  }

  private heredoc(end: string): Sides {
    const start = this.at;
    const isEnd = (line: string): boolean => /^\s*(\w+)(?:$|,| ->| #)/.exec(line)?.[1] === end;
    while (this.at < this.lines.length && !isEnd(this.lines[this.at]!) && !this.lines[this.at]!.startsWith("```"))
      this.at++;
    const body = this.lines.slice(start, this.at);
    const last = this.lines[this.at] ?? "";
    this.tail = isEnd(last) ? this.lines[this.at++]!.trimStart().slice(end.length) : "";
    // The text stands four columns right of the closing word, and a sign two: a dash any further right is the text's.
    const margin = isEnd(last) && last.startsWith(" ") ? last.indexOf(end) + 4 : undefined;
    const rows = body.map((line) => {
      const edge = margin === undefined ? undefined : /^\s*(?:([-+])\s*)?$/.exec(line.slice(0, margin));
      return edge ? { sign: edge[1], rest: line.slice(margin) } : SIGNED.exec(line)!.groups!;
    });
    const without = (dropped: string): Value =>
      stringValue(rows.flatMap(({ sign, rest }) => (sign === dropped ? [] : [`${rest}\n`])).join(""));
    return { before: without("+"), after: without("-") };
  }
}

/** The line breaks off before its new value parts from the old, or somebody has put one text in place of both. */
function lacksNewValue(old: string, fresh: string): boolean {
  return fresh.trim() === "" || (/^"[^"]/.test(old) && old.startsWith(fresh));
}

/** `~ password = (sensitive value)`, with the warning that Terraform prints above it if the mark comes or goes. */
function hiddenChange(remarks: string): Required<Sides> {
  const after = remarks.includes("The value is unchanged") ? SENSITIVE : OTHER_SENSITIVE;
  if (/will be marked as sensitive|display in UI output/.test(remarks))
    return { before: { ...SENSITIVE, marks: undefined }, after };
  const isUnmarked = /no longer be marked|after applying this change/.test(remarks);
  return { before: SENSITIVE, after: isUnmarked ? { ...after, marks: undefined } : after };
}

type Element = Sides & { readonly sign: string };

/** A list's objects are edited in place, so objects that are only removed and added whole are a set's. */
function sequenceOf(elements: readonly Element[]): Sides {
  const isWhole = ({ sign, before, after }: Element): boolean =>
    isRecord(before ?? after ?? NOTHING) && (sign === "+" || sign === "-" || sameValue(before!, after!));
  const [before = [], after = []] = (["before", "after"] as const).map((name) =>
    elements.flatMap((element) => element[name] ?? []),
  );
  // Where nothing but an order differs, that order is the news, and it is found by comparing position by position.
  const onlyOrder = (): boolean =>
    unordered(printedSequence("list", before)) === unordered(printedSequence("list", after));
  const areWhole = elements.length > 0 && elements.every(isWhole);
  // What is removed and added again in the same order differs in something that is not printed.
  const isReadded = (): boolean =>
    elements.some(({ sign }) => sign === "-") && before.map(valueToJson).join() === after.map(valueToJson).join();
  if (areWhole && onlyOrder() && !isReadded())
    return { before: asLists(printedSequence("list", before)), after: asLists(printedSequence("list", after)) };
  const kind = areWhole ? "set" : "list";
  return { before: printedSequence(kind, before), after: printedSequence(kind, after) };
}

function asLists(value: Value): Value {
  return isSequence(value) ? printedSequence("list", value.items.map(asLists)) : annotateParts(value, asLists);
}

/** A text that is equal for values which differ only in the order of their sequences. */
function unordered(value: Value): string {
  if (isSequence(value)) return `[${value.items.map(unordered).sort().join()}]`;
  return isRecord(value)
    ? `{${[...value.entries].map(([key, entry]) => `${key}:${unordered(entry)}`).join()}}`
    : valueToJson(value);
}

function scalar(text: string): Value {
  if (/^\(k(?:n|no|now)?$|^\(known/.test(text)) return unknownValue();
  if (text.startsWith("(sensitive")) return SENSITIVE;
  if (text === "null" || text.startsWith("(write-only")) return NOTHING;
  if (text === "true" || text === "false") return boolValue(text === "true");
  if (text === "[]") return printedSequence("list", []);
  if (text === "{}") return printedRecord("map", new Map()).after;
  if (/^-?\d{1,200}(?:\.\d{1,200})?$/.test(text)) return numberValue(parseNumber(text)!);
  return stringValue(/^jsonencode\((.*)\)$/.exec(text)?.[1] ?? unquoted(text));
}
