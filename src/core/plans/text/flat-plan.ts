import { append, checkLimit, type Path } from "../../base/index.ts";
import { objectValue, stringValue, unknownValue, type Value } from "../../values/index.ts";
import type { Action } from "../plan.ts";
import { printedChange, type Found, type PrintedChange } from "./change.ts";
import { OTHER_SENSITIVE, printedSequence, SENSITIVE, unquoted } from "./printed.ts";

// The plan layout of Terraform 0.11 and earlier: a line for each flat key.

const HEADING =
  /^\s*(?<sign>-\/\+|<=|[-+~])\s*(?<address>(?:module\.[\w-]+\.)*(?:data\.)?[a-z\d]+_\w+\.[\w-]+)(?:\.(?<dotted>\d+)|\[(?<index>\d+)\])?(?: \([\w ]+\))*$/;
const VALUE = String.raw`(?:"(?:[^"\\]|\\.)*"|<\w+>)`;
const ATTRIBUTE = new RegExp(
  String.raw`^\s*(?<key>[\w-][^\s:]*(?::[^\s:]+)*):\s+(?:(?<before>${VALUE}) => )?(?<after>${VALUE})(?<note>.*)`,
);

const ACTIONS = new Map<string, Action>([
  ["+", "create"],
  ["-", "delete"],
  ["~", "update"],
  ["<=", "read"],
  ["-/+", "delete-then-create"],
]);

const CHANGED_SECRET = "<changed>";

type FlatLine = readonly [key: readonly string[], text: string];

export function readFlatChange(lines: readonly string[], start: number): Found<PrintedChange> | undefined {
  const heading = HEADING.exec(lines[start]!)?.groups;
  if (!heading) return undefined;
  const action = ACTIONS.get(heading.sign!)!;
  const [before, after, replacePaths]: [FlatLine[], FlatLine[], Path[]] = [[], [], []];
  let end = start + 1;
  for (; end < lines.length; end++) {
    const attribute = ATTRIBUTE.exec(lines[end]!)?.groups;
    if (!attribute && !/^\s*(?:\.{2,}|…|\W+snip\W+)$/.test(lines[end]!)) break;
    if (!attribute) continue;
    const key = attribute.key!.split(".");
    checkLimit("nesting", key.length);
    if (attribute.before) before.push([key, attribute.before]);
    after.push([key, attribute.note!.includes("attribute changed") ? CHANGED_SECRET : attribute.after!]);
    if (attribute.note!.includes("forces new resource") && key[0] !== "id") replacePaths.push([key[0]!]);
  }
  const index = heading.index ?? heading.dotted;
  const found = printedChange({
    address: heading.address! + (index === undefined ? "" : `[${index}]`),
    action,
    reason: lines[start]!.includes("(tainted)") ? "replace_because_tainted" : undefined,
    before: expand(before) ?? objectValue([]),
    after: expand(after) ?? objectValue([]),
    replacePaths,
  });
  return { found, end };
}

/** Undefined for what is not there on this side, which the layout prints as an empty string. */
function expand(entries: readonly FlatLine[]): Value | undefined {
  const leaf =
    entries.find(([key]) => key.length === 0)?.[1] ??
    entries.find(([key, text]) => isCount(key) && text.includes("<computed>"))?.[1];
  if (leaf !== undefined) return scalar(leaf);
  const groups = new Map<string, FlatLine[]>();
  for (const [key, text] of entries) if (!isCount(key)) append(groups, key[0]!, [key.slice(1), text]);
  const parts = [...groups].flatMap(([name, inner]) => {
    const part = expand(inner);
    return part ? [[name, part] as const] : [];
  });
  const names = [...groups.keys()];
  if (names.length === 0 || !names.every((name) => /^~?\d+$/.test(name)))
    return parts.length > 0 ? objectValue(parts) : undefined;
  // No list is long enough for a position to look like a hash code.
  const kind = names.some((name) => name.length > 4) ? "set" : "list";
  const ordered = kind === "set" ? parts : parts.toSorted(([a], [b]) => Number(a) - Number(b));
  const items = ordered.map(([, part]) => part);
  return printedSequence(kind, items);
}

function isCount(key: readonly string[]): boolean {
  return key[0] === "#" || key[0] === "%";
}

function scalar(text: string): Value | undefined {
  if (/^"?<computed>"?$|\$\{/.test(text)) return unknownValue();
  if (text === CHANGED_SECRET) return OTHER_SENSITIVE;
  if (text === "<sensitive>") return SENSITIVE;
  return text === '""' ? undefined : stringValue(unquoted(text));
}
