import { checkLimit, type Path } from "../../base/index.ts";
import type { Change } from "../../explain/index.ts";
import type { Action, ActionReason } from "../../plans/index.ts";
import {
  annotateParts,
  boolValue,
  isRecord,
  isSequence,
  numberValue,
  parseNumber,
  sameValue,
  stringValue,
  unknownValue,
  valueToJson,
  type Value,
} from "../../values/index.ts";
import { FENCE, withoutStrings } from "../text/blocks.ts";
import { NOTHING, printedObject, printedSequence, SENSITIVE, unquoted, type Sides } from "./printed.ts";

// The plan layout of Terraform 0.12 and later. Indentation is never relied on, since reports lose it, and Atlantis
// moves the signs to the margin and writes `!` for `~`.

const HEADING =
  /^\s*[\\]?# (?<address>[\w.-]+(?:\[.*?\][\w.-]*)?)(?: \(deposed object \w+\))? (?<verb>will be \w+|must be replaced|is tainted|has changed|has been \w+)/;
const OPENING = /^\s*(?<sign>-\/\+|\+\/-|<=|[-+~!*•])?\s*(?<mode>resource|data) "(?<type>[\w-]+)" "(?<name>[\w-]+)" \{/;
const SIGNED = /^\s*(?:(?<sign>[-+~!])\s+)?(?<rest>.*)$/s;
const MEMBER =
  /^(?:(?<key>"(?:[^"\\]|\\.)*"|[\w./:@-]+)\s*= (?<value>.*)|(?<block>[\w-]+) (?:"[^"]*" )?(?:\{|(?<unknown>\(known after)))/;
/** A comment, or a reporter's mark for lines left out. */
const SKIPPED = /^(?:#|\.\.|…|[[<(]\W*(?:snip|trunc|omit|redact|\.\.))/i;
const BEYOND = /^(?:Plan: |Changes to Outputs|Error: |Warning: |[─-]{20})/;

const ACTIONS = new Map<string, Action>([
  ["+", "create"],
  ["-", "delete"],
  ["~", "update"],
  ["!", "update"],
  ["<=", "read"],
  ["-/+", "delete-then-create"],
  ["+/-", "create-then-delete"],
]);
const SIGNS_OF_VERBS = new Map(
  Object.entries({ created: "+", destroyed: "-", updated: "~", read: "<=", replaced: "-/+", tainted: "-/+" }),
);

const REASONS: readonly (readonly [RegExp, ActionReason])[] = [
  [/out of range for count/, "delete_because_count_index"],
  [/not in for_each map/, "delete_because_each_key"],
  [/is not in configuration/, "delete_because_no_resource_config"],
  [/depends on a resource or a module/, "read_because_dependency_pending"],
  [/config refers to values not yet known/, "read_because_config_unknown"],
  [/is tainted/, "replace_because_tainted"],
];

/** The change that starts at a line, and the line after its end. */
export function readNestedChange(
  lines: readonly string[],
  start: number,
): { change?: Change; end: number } | undefined {
  const heading = HEADING.exec(lines[start]!)?.groups;
  let at = heading ? start + 1 : start;
  while (heading && at < lines.length && /^\s*(?:# \(|$)/.test(lines[at]!)) at++;
  const opening = OPENING.exec(lines[at] ?? "")?.groups;
  const action = ACTIONS.get(SIGNS_OF_VERBS.get(heading?.verb?.split(" ").at(-1) ?? "") ?? opening?.sign ?? "");
  if (!heading && !action) return undefined;

  const reader = new Reader(lines, opening ? at + 1 : at);
  const members = opening ? reader.members([]) : new Map<string, Sides>();
  // Drift is printed like a change, but is not one that Terraform plans.
  if (!action || heading?.verb?.startsWith("has ")) return { end: reader.at };
  const notes = lines.slice(start, at).join(" ");
  const change: Change = {
    address: heading?.address ?? `${opening!.mode === "data" ? "data." : ""}${opening!.type}.${opening!.name}`,
    action: opening?.sign === "+/-" ? "create-then-delete" : action,
    reason: REASONS.find(([words]) => words.test(notes))?.[1],
    before: action === "create" || action === "read" ? NOTHING : printedObject(members, "before"),
    after: action === "delete" ? NOTHING : printedObject(members, "after"),
    replacePaths: reader.replacePaths,
    unknownBlocks: reader.unknownBlocks,
  };
  return { change, end: reader.at };
}

class Reader {
  at: number;
  readonly replacePaths: Path[] = [];
  readonly unknownBlocks: Path[] = [];
  private readonly lines: readonly string[];
  /** What followed the last closing bracket: `-> null`, `-> (known after apply)`. */
  private tail = "";

  constructor(lines: readonly string[], at: number) {
    this.lines = lines;
    this.at = at;
  }

  /** Attributes, map entries and nested blocks, up to the closing brace. */
  members(path: Path): Map<string, Sides> {
    const members = new Map<string, Sides>();
    const blocks = new Map<string, Element[]>();
    for (const { sign, text } of this.entries(path)) {
      const { key, value, block, unknown } = MEMBER.exec(text)?.groups ?? {};
      if (key) members.set(unquoted(key), this.value(sign, value!, [...path, unquoted(key)]));
      else if (unknown) this.unknownBlocks.push([...path, block!]);
      else if (block) {
        const siblings = blocks.get(block) ?? [];
        blocks.set(block, siblings);
        siblings.push({ sign, ...this.value(sign, text.slice(text.indexOf("{")), [...path, block, siblings.length]) });
      }
    }
    for (const [name, elements] of blocks) members.set(name, sequenceOf(elements));
    return members;
  }

  /** The lines that begin an entry of the container that is being read. It may have lost its end. */
  private *entries(path: Path): Generator<{ sign: string; text: string }> {
    checkLimit("nesting", path.length);
    this.tail = "";
    for (let line; (line = this.lines[this.at]) !== undefined;) {
      if (HEADING.test(line) || OPENING.test(line) || FENCE.test(line) || BEYOND.test(line)) return;
      this.at++;
      const { sign = "", rest = "" } = SIGNED.exec(line)!.groups!;
      if (/^[}\])]/.test(rest)) {
        this.tail = rest.slice(1);
        return;
      }
      if (rest !== "" && !SKIPPED.test(rest)) yield { sign, text: rest };
    }
  }

  private value(sign: string, written: string, path: Path): Sides {
    if (written.includes("# forces replacement")) this.replacePaths.push(path);
    const code = withoutStrings(written)
      .replace(/(?<!\s)\s*#.*/, "")
      .replace(/,$/, "");
    const text = written.slice(0, code.length);
    const container = this.container(code, path);
    const outcome = /-> ([^#]*[^#,\s])/.exec(container ? this.tail : "")?.[1];
    if (container && this.tail.includes("# forces replacement")) this.replacePaths.push(path);
    const arrow = code.indexOf(" -> ");
    const sides = container ?? {
      before: scalar(arrow < 0 ? text : text.slice(0, arrow)),
      after: scalar(arrow < 0 ? text : text.slice(arrow + 4)),
    };
    return {
      before: sign === "+" ? undefined : sides.before,
      after: sign === "-" ? undefined : outcome ? scalar(outcome) : sides.after,
    };
  }

  /** `text` has its strings blanked out. */
  private container(text: string, path: Path): Sides | undefined {
    if (text.endsWith("{")) {
      const members = this.members(path);
      return { before: printedObject(members, "before"), after: printedObject(members, "after") };
    }
    if (/^<<[-~]?\w+$/.test(text)) return this.heredoc(text.replace(/^<<[-~]?/, ""));
    if (!/(?:\[|jsonencode\()$/.test(text)) return undefined;
    const elements: Element[] = [];
    for (const entry of this.entries(path))
      elements.push({ sign: entry.sign, ...this.value(entry.sign, entry.text, [...path, elements.length]) });
    return text.endsWith("[") ? sequenceOf(elements) : (elements[0] ?? {});
  }

  private heredoc(end: string): Sides {
    const body: { sign?: string; rest?: string }[] = [];
    while (this.at < this.lines.length && !this.lines[this.at]!.trimStart().startsWith(end))
      body.push(SIGNED.exec(this.lines[this.at++]!)!.groups!);
    this.tail = this.lines[this.at++] ?? "";
    const without = (dropped: string): Value =>
      stringValue(body.flatMap(({ sign, rest }) => (sign === dropped ? [] : [rest])).join("\n"));
    return { before: without("+"), after: without("-") };
  }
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
  if (areWhole && onlyOrder())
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
  if (text.startsWith("(known after")) return unknownValue();
  if (text.startsWith("(sensitive")) return SENSITIVE;
  if (text === "null") return NOTHING;
  if (text === "true" || text === "false") return boolValue(text === "true");
  if (text === "[]") return printedSequence("list", []);
  if (text === "{}") return printedObject(new Map(), "after");
  return /^-?\d{1,200}(?:\.\d{1,200})?$/.test(text) ? numberValue(parseNumber(text)!) : stringValue(unquoted(text));
}
