import type { Path } from "../../base/index.ts";
import { inOrder, keyTree, type KeyTree } from "../../state/index.ts";
import { objectValue, stringValue, unknownValue, type Value } from "../../values/index.ts";
import type { Action, ResourceChange } from "../plan.ts";
import { printedChange, type Found } from "./change.ts";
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

type FlatLine = readonly [key: string, text: string];

export function readFlatChange(lines: readonly string[], start: number): Found<ResourceChange> | undefined {
  const heading = HEADING.exec(lines[start]!)?.groups;
  if (!heading) return undefined;
  const action = ACTIONS.get(heading.sign!)!;
  const [before, after, replacePaths]: [FlatLine[], FlatLine[], Path[]] = [[], [], []];
  let end = start + 1;
  for (; end < lines.length; end++) {
    const attribute = ATTRIBUTE.exec(lines[end]!)?.groups;
    if (!attribute && !/^\s*(?:\.{2,}|…|\W+snip\W+)$/.test(lines[end]!)) break;
    if (!attribute) continue;
    const key = attribute.key!;
    if (attribute.before) before.push([key, attribute.before]);
    after.push([key, attribute.note!.includes("attribute changed") ? CHANGED_SECRET : attribute.after!]);
    if (attribute.note!.includes("forces new resource") && key !== "id") replacePaths.push([key.split(".")[0]!]);
  }
  const index = heading.index ?? heading.dotted;
  const found = printedChange({
    address: heading.address! + (index === undefined ? "" : `[${index}]`),
    action,
    reason: lines[start]!.includes("(tainted)") ? "replace_because_tainted" : undefined,
    before: expand(keyTree(before)) ?? objectValue([]),
    after: expand(keyTree(after)) ?? objectValue([]),
    replacePaths,
  });
  return { found, end };
}

/** Undefined for what is not there on this side, which the layout prints as an empty string. */
function expand(tree: KeyTree<string>): Value | undefined {
  const leaf = tree.own ?? (tree.count?.includes("<computed>") ? tree.count : undefined);
  if (leaf !== undefined) return scalar(leaf);
  const steps = [...tree.parts.keys()];
  if (steps.length > 0 && steps.every((step) => /^~?\d+$/.test(step))) {
    // No list is long enough for a position to look like a hash code.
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
  if (text === "<sensitive>") return SENSITIVE;
  return text === '""' ? undefined : stringValue(unquoted(text));
}
