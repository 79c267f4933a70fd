import { checkLimit } from "../../base/index.ts";
import { stringValue, unknownValue, type Value } from "../../values/index.ts";
import type { Action, ResourceChange } from "../plan.ts";
import { printedChange, type Found } from "./change.ts";
import { withoutStrings } from "./line.ts";
import { printedRecord, printedSequence, unquoted, type Sides } from "./printed.ts";

// Pulumi's `preview`, with `--diff` or as a table, read into Terraform's spelling.

const TYPE = String.raw`(?<provider>\w[\w-]{0,40}):(?<module>[\w.-]+)(?:/\w+)?:(?<type>\w+)`;
const HEADING = new RegExp(String.raw`^\s*(?:\+-|\+\+|[-+~])\s*${TYPE}: \((?<operation>[\w-]+)\)`);
const ROW = new RegExp(
  String.raw`^\W{0,80}${TYPE} +(?<name>\S+) +\**(?<operation>update|replace)d?\b[^[]{0,60}\[diff: (?<diff>[-+~][^\]]*)\]`,
);
const PROPERTY = /^\s*(?:(?<sign>[-+~])\s+)?(?:\[(?<index>\d+)\]|(?<name>[\w."/-]+))\s*: (?<value>.*)$/;
const ACTIONS = new Map<string, Action>([
  ["create", "create"],
  ["update", "update"],
  ["delete", "delete"],
  ["replace", "create-then-delete"],
]);

const NOT_SHOWN = stringValue("(not shown)");

/** The Terraform type of a Pulumi one, such as `aws`, `acm`, `Certificate`. */
export type TypeOf = (provider: string, module: string, type: string) => string | undefined;

function snakeCase(name: string): string {
  return name.replaceAll(/(?<=[a-z\d])[A-Z]/g, "_$&").toLowerCase();
}

export function readPreviewChange(
  lines: readonly string[],
  start: number,
  typeOf?: TypeOf,
): Found<ResourceChange> | undefined {
  const { provider = "", module = "", type = "", operation = "" } = HEADING.exec(lines[start]!)?.groups ?? {};
  const action = ACTIONS.get(operation);
  if (!action) return undefined;
  const cursor = { at: start + 1 };
  let name = "this";
  for (; /^\s*\[\w+[=:]/.test(lines[cursor.at] ?? ""); cursor.at++)
    name = /^\s*\[urn=.*::([^:\]]+)\]/.exec(lines[cursor.at]!)?.[1] ?? name;
  const members = new Map([...properties(lines, cursor, 0)].map(([key, sides]) => [snakeCase(key), sides]));
  const found = printedChange({
    address: addressOf({ provider, module, type, name }, typeOf),
    action,
    ...printedRecord("object", members),
    replacePaths: operation === "replace" ? [...members.keys()].map((key) => [key]) : [],
  });
  return { found, end: cursor.at };
}

function addressOf(
  { provider = "", module = "", type = "", name }: Partial<Record<string, string>>,
  typeOf?: TypeOf,
): string {
  return `${typeOf?.(provider, module, type) ?? `${provider}_${module}_${snakeCase(type)}`.replaceAll(/\W/g, "_")}.${name}`;
}

/** A row of the table, which names the properties that differ and has none of their values: `[diff: +tags~size]`. */
export function readPreviewRow(line: string, typeOf?: TypeOf): ResourceChange | undefined {
  const row = line.includes("[diff: ") ? ROW.exec(line)?.groups : undefined;
  if (!row) return undefined;
  const named = (sign: string): string[] =>
    row
      .diff!.split(/(?=[-+~])/)
      .flatMap((part) => (part.startsWith(sign) ? (part.match(/\b[a-z]\w*/gi) ?? []) : []))
      .map(snakeCase);
  const members = new Map<string, Sides>([
    ...named("+").map((name) => [name, { after: NOT_SHOWN }] as const),
    ...named("-").map((name) => [name, { before: NOT_SHOWN }] as const),
  ]);
  const [changed] = named("~");
  const all = [...named("~"), ...members.keys()];
  return printedChange({
    address: addressOf(row, typeOf),
    action: ACTIONS.get(row.operation!)!,
    ...printedRecord("object", members),
    replacePaths: row.operation === "replace" && all.length === 1 ? [all] : [],
    cut: changed === undefined ? undefined : { after: changed, isOpen: false, isMarked: true },
  });
}

function properties(lines: readonly string[], cursor: { at: number }, depth: number): Map<string, Sides> {
  checkLimit("nesting", depth);
  const found = new Map<string, Sides>();
  for (
    let property;
    !HEADING.test(lines[cursor.at] ?? "") && (property = PROPERTY.exec(lines[cursor.at] ?? "")?.groups);
  ) {
    cursor.at++;
    const { sign, index, name = "", value = "" } = property;
    const sides =
      value === "[" || value === "{" ? container(value, properties(lines, cursor, depth + 1)) : scalars(value);
    if ((value === "[" || value === "{") && /^[\s+~-]*[\]}]$/.test(lines[cursor.at] ?? "")) cursor.at++;
    found.set(index ?? unquoted(name), {
      before: sign === "+" ? undefined : sides.before,
      after: sign === "-" ? undefined : sides.after,
    });
  }
  return found;
}

function container(bracket: string, parts: ReadonlyMap<string, Sides>): Sides {
  if (bracket === "{") return printedRecord("document", parts);
  const side = (name: keyof Sides): Value =>
    printedSequence(
      "list",
      [...parts.values()].flatMap((sides) => sides[name] ?? []),
    );
  return { before: side("before"), after: side("after") };
}

function scalars(text: string): Sides {
  const arrow = withoutStrings(text).indexOf(" => ");
  if (arrow < 0) return { before: scalar(text), after: scalar(text) };
  return { before: scalar(text.slice(0, arrow)), after: scalar(text.slice(arrow + " => ".length)) };
}

function scalar(text: string): Value | undefined {
  if (text === "<null>") return undefined;
  return /^(?:output<|\[unknown\])/.test(text) ? unknownValue() : stringValue(unquoted(text));
}
