import type { Path } from "../../base/index.ts";
import { inOrder, keyTree, type KeyTree } from "../../state/index.ts";
import { objectValue, stringValue, unknownValue, type Value } from "../../values/index.ts";
import type { Action, ResourceChange } from "../plan.ts";
import { printedChange, type Found } from "./change.ts";
import { OTHER_SENSITIVE, printedSequence, SENSITIVE, unquoted } from "./printed.ts";

// The plan layout of Terraform 0.11 and earlier: a line for each flat key.

const HEADING =
  /^\s*(?<sign>-\/\+|<=|[-+~])\s*(?<address>(?:module\.[\w-]+\.)*(?:data\.)?[a-z\d]+_\w+\.[\w-]+)(?:\.(?<dotted>\d+)|\[(?<index>\d+)\])?(?: \([\w ]+\))*$/;
const VALUE = String.raw`(?:"(?:[^"\\]|\\.)*"|'[^']*'|<\w+>)`;
const ATTRIBUTE = new RegExp(
  String.raw`^[\s\x60]*(?<key>[\w-][^\s:]*(?::[^\s:]+)*):\s+(?:(?<before>${VALUE}) => )?(?<after>${VALUE})(?! +=>)(?<note>.*)`,
);

/** The start of an attribute's line, whether or not it is whole. */
const BEGUN = /^\s*([\w-]+)[^\s:]*:\s+["'<]/;

const ACTIONS = new Map<string, Action>([
  ["+", "create"],
  ["-", "delete"],
  ["~", "update"],
  ["<=", "read"],
  ["-/+", "delete-then-create"],
]);

const CHANGED_SECRET = "<changed>";
const EMPTY_ELEMENT = "<empty>";

type FlatLine = readonly [key: string, text: string];

/** A change from its heading on. Lines that are quoted without one give a change with an empty address. */
export function readFlatChange(lines: readonly string[], start: number): Found<ResourceChange> | undefined {
  const heading = HEADING.exec(lines[start]!)?.groups;
  if (!heading && !(lines[start]!.includes(" => ") && ATTRIBUTE.exec(lines[start]!)?.groups!.before)) return undefined;
  const [before, after, replacePaths]: [FlatLine[], FlatLine[], Path[]] = [[], [], []];
  let end = heading ? start + 1 : start;
  for (; end < lines.length; end++) {
    // A terminal may have wrapped a long value.
    const isWrapped =
      BEGUN.test(lines[end]!) && !ATTRIBUTE.test(lines[end]!) && !/^\s*(?:```|\S+:\s)/.test(lines[end + 1] ?? "```");
    const attribute = ATTRIBUTE.exec(lines[end]! + (isWrapped ? lines[end + 1] : ""))?.groups;
    if (attribute && isWrapped) end++;
    // A redaction may have taken a value's closing quote with it.
    if (!attribute && BEGUN.test(lines[end]!) && ATTRIBUTE.test(lines[end + 1] ?? "")) continue;
    if (!attribute && !/^\s*(?:[[(<#]? ?(?:\.{2,}|…) ?[\])>]?|\W+snip\W+|#)$/.test(lines[end]!)) break;
    if (!attribute) continue;
    const key = attribute.key!;
    if (attribute.before) before.push([key, attribute.before]);
    const isChangedSecret = attribute.note!.includes("attribute changed") && attribute.after === attribute.before;
    after.push([key, isChangedSecret ? CHANGED_SECRET : attribute.after!]);
    if (attribute.note!.includes("(forces") && key !== "id") replacePaths.push([key.split(".")[0]!]);
  }
  addUnlisted(before, after);
  const broken = BEGUN.exec(lines[end] ?? "")?.[1];
  const index = heading?.index ?? heading?.dotted;
  const isForced = lines.slice(start, end).some((line) => line.includes("(forces"));
  const found = printedChange({
    address: (heading?.address ?? "") + (index === undefined ? "" : `[${index}]`),
    action: ACTIONS.get(heading?.sign ?? (isForced ? "-/+" : "~"))!,
    reason: lines[start]!.includes("(tainted)") ? "replace_because_tainted" : undefined,
    before: expand(keyTree(before)) ?? objectValue([]),
    after: expand(keyTree(after)) ?? objectValue([]),
    replacePaths,
    cut: broken === undefined ? undefined : { after: broken, isOpen: false },
  });
  return { found, end };
}

/** Where the lines show only that a collection's count changes, its larger side gets one element in place of the rest. */
function addUnlisted(before: FlatLine[], after: FlatLine[]): void {
  const olds = new Map(before);
  const changed = after.filter(([key, text]) => olds.get(key) !== text).slice(0, 200);
  for (const [key, text] of changed) {
    const [, name, sort] = /^(.*\.)([#%])$/.exec(key) ?? [];
    const growth = Number(unquoted(text)) - Number(unquoted(olds.get(key) ?? text));
    if (!name || !growth || changed.some(([other]) => other !== key && other.startsWith(name))) continue;
    // An element that is the empty string is printed like one that is absent, on both sides.
    const isEmpty = sort === "#" && after.some(([other, is]) => is === '""' && /^\d+$/.test(other.replace(name, "")));
    (growth > 0 ? after : before).push([
      `${name}${sort === "#" ? "9999" : "(some key)"}`,
      isEmpty ? EMPTY_ELEMENT : '"(not shown)"',
    ]);
  }
}

/** Undefined for what is not there on this side, which the layout prints as an empty string. */
function expand(tree: KeyTree<string>): Value | undefined {
  const leaf = tree.own ?? (tree.count?.includes("<computed>") ? tree.count : undefined);
  if (leaf !== undefined) return scalar(leaf);
  const steps = [...tree.parts.keys()];
  if (steps.length > 0 && steps.every((step) => /^~?(?:\d+|[\dx*]{5,})$/i.test(step))) {
    // No list is long enough for a position to look like a hash code, which a reporter may have masked.
    const isSet = steps.some((step) => step.length > 4);
    const parts = isSet ? [...tree.parts.values()] : inOrder(tree);
    return printedSequence(
      isSet ? "set" : "list",
      parts.flatMap((part) => expand(part) ?? []),
    );
  }
  const entries = [...tree.parts].flatMap(([name, part]) => {
    const value = expand(part);
    return value ? [[name, value] as const] : [];
  });
  return entries.length > 0 ? objectValue(entries) : undefined;
}

function scalar(text: string): Value | undefined {
  if (/^"?<computed>"?$|\$\{/.test(text)) return unknownValue();
  if (text === CHANGED_SECRET) return OTHER_SENSITIVE;
  if (/^"?<sensitive>"?$/.test(text)) return SENSITIVE;
  if (text === EMPTY_ELEMENT) return stringValue("");
  return /^(?:""|'')$/.test(text) ? undefined : stringValue(text.startsWith("'") ? text.slice(1, -1) : unquoted(text));
}
