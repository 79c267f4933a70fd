import { checkLimit, type Range } from "../../../base/index.ts";
import type { Value } from "../../../values/index.ts";
import {
  isNothing,
  itemsOf,
  list,
  NOTHING,
  notSimulated,
  numberOf,
  primitive,
  primitiveOf,
  recordOf,
  textOf,
  toValue,
  type Call,
  type Datum,
  type RecordDatum,
} from "./datum.ts";
import { applied, byEachName, callWith, entriesOf, joined, sorted } from "./methods.ts";

/** A call of a resource's constructor, in Pulumi's spelling. */
export interface Registration {
  readonly module: string;
  readonly className: string;
  readonly name: string;
  readonly inputs: ReadonlyMap<string, { readonly value: Value; readonly range: Range }>;
  readonly ignoreChanges: readonly string[];
  readonly deleteBeforeReplace: boolean;
  readonly range: Range;
}

/** What a program talks to. */
export interface Host {
  readonly project: string;
  readonly stack: string;
  /** Returns the resource's outputs. */
  register(registration: Registration): Value;
  export(name: string, value: Value, range: Range): void;
}

export function numbersBetween(start: number, end: number, call: Pick<Call, "budget" | "origin">): Datum {
  const length = Math.max(0, Math.ceil(end - start));
  checkLimit("collectionSize", length);
  call.budget.spend(length);
  return list(Array.from({ length }, (_, index) => primitive(start + index, call.origin(index))));
}

function concat(call: Call): Datum {
  return applied(toValue(list([...call.items]), call), call, (parts) => joined(itemsOf(parts, call.range), "", call));
}

/** Python puts spaces after its separators, and escapes all that is not ASCII. */
function json(datum: Datum | undefined, call: Call, depth: number = 0): string {
  checkLimit("nesting", depth);
  call.budget.spend(20);
  const isPython = call.language === "python";
  const [comma, colon] = isPython ? [", ", ": "] : [",", ":"];
  const inner = (part: Datum): string => json(part, call, depth + 1);
  if (datum?.kind === "list") return `[${datum.items.map(inner).join(comma)}]`;
  if (datum?.kind === "record") {
    const entries = [...datum.entries].filter(([, entry]) => isPython || entry !== NOTHING);
    return `{${entries.map(([key, entry]) => inner(primitive(key)) + colon + inner(entry)).join(comma)}}`;
  }
  const text = JSON.stringify(primitiveOf(datum, call.range));
  call.budget.spend(text.length);
  return isPython
    ? text.replaceAll(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    : text;
}

function exported(call: Call, host: Host): Datum {
  host.export(textOf(call.items[0], call), toValue(call.items[1] ?? NOTHING, call), call.range);
  return NOTHING;
}

function mapped(call: Call): Datum {
  const [callee, over] = call.items;
  const items = itemsOf(over, call.range).map((item) => callWith(callee, [item], call));
  return list(items, call.origin());
}

function enumerated({ items: [over], range, origin }: Call): Datum {
  return list(itemsOf(over, range).map((item, index) => list([primitive(index, origin(index)), item])));
}

function counted(call: Call): Datum {
  const { items, range } = call;
  return numbersBetween(items.length > 1 ? numberOf(items[0], range) : 0, numberOf(items.at(-1), range), call);
}

type Builtin = (call: Call, host: Host) => Datum;

/** By their dotted names. The number is how many arguments are understood. */
const TABLE: Record<string, readonly [most: number, run: Builtin]> = {
  "console.log print pulumi.log.info": [Infinity, () => NOTHING],
  "pulumi.interpolate pulumi.concat pulumi.Output.concat": [Infinity, concat],
  "pulumi.output pulumi.all pulumi.Output.from_input": [
    1,
    (call) => ({ kind: "output", value: toValue(call.items[0] ?? NOTHING, call) }),
  ],
  "pulumi.Output.all": [
    Infinity,
    (call) => ({ kind: "output", value: toValue(call.items.length > 0 ? list([...call.items]) : call.keywords, call) }),
  ],
  "pulumi.getStack pulumi.get_stack": [0, (call, { stack }) => primitive(stack, call.origin())],
  "pulumi.getProject pulumi.get_project": [0, (call, { project }) => primitive(project, call.origin())],
  "pulumi.export": [2, exported],
  "pulumi.ResourceOptions dict": [Infinity, keywordsOnly],
  "JSON.stringify json.dumps": [1, (call) => primitive(json(call.items[0], call), call.origin())],
  "Object.entries": [1, (call) => entriesOf(call.items[0], call)],
  "Object.keys": [1, (call) => list(itemsOf(recordOf(call.items[0], call.range), call.range), call.origin())],
  list: [1, (call) => list([...itemsOf(call.items[0], call.range)], call.origin())],
  "Object.values": [1, (call) => list([...recordOf(call.items[0], call.range).entries.values()], call.origin())],
  "String str": [1, (call) => primitive(textOf(call.items[0], call), call.origin())],
  len: [1, (call) => primitive(itemsOf(call.items[0], call.range).length, call.origin())],
  sorted: [1, (call) => list(sorted(itemsOf(call.items[0], call.range), call, 1), call.origin())],
  map: [2, mapped],
  enumerate: [1, enumerated],
  range: [2, counted],
};

const BUILTINS = byEachName(TABLE);

/** The names that need no import. */
export const GLOBALS: ReadonlySet<string> = new Set([...BUILTINS.keys()].map((name) => name.split(".")[0]!));

function keywordsOnly(call: Call): Datum {
  if (call.items.length > 0) throw notSimulated("arguments without keywords here", call.range);
  return { ...call.keywords, origin: call.origin() };
}

/** Python's `…Args` classes only hold their keywords. */
function isResourceClass([root, module, className = "", ...rest]: readonly string[]): boolean {
  return (
    root === "aws" &&
    module !== undefined &&
    rest.length === 0 &&
    /^[A-Z]/.test(className) &&
    !className.endsWith("Args")
  );
}

/** Calls what a program imports, or what its language gives it. */
export function callModule(path: readonly string[], call: Call, host: Host): Datum {
  if (isResourceClass(path)) return construct(path[1]!, path[2]!, call, host);
  const name = path.join(".");
  if (path[0] === "aws" && name.endsWith("Args")) return keywordsOnly(call);
  const [most, run] = BUILTINS.get(name) ?? [];
  if (!run || most === undefined) throw notSimulated(name, call.range);
  if (call.items.length + call.keywords.entries.size > most)
    throw notSimulated(`${name} with these arguments`, call.range);
  call.budget.spend(call.items.reduce((size, item) => size + (item.kind === "list" ? item.items.length : 1), 0));
  return run(call, host);
}

function construct(module: string, className: string, call: Call, host: Host): Datum {
  const { items, keywords, range } = call;
  const given = items.length > 1 ? recordOf(items[1], range) : keywords;
  const inputs = [...given.entries]
    .filter(([key, input]) => !isNothing(input) && !(given === keywords && (key === "opts" || key === "resource_name")))
    .map(([key, input]) => {
      const place = given.places?.get(key) ?? range;
      return [key, { value: toValue(input, { ...call, range: place }), range: place }] as const;
    });
  const name = textOf(items[0] ?? keywords.entries.get("resource_name"), call);
  const options = readOptions(recordOf(items[2] ?? keywords.entries.get("opts"), range), call);
  return {
    kind: "resource",
    outputs: host.register({ module, className, name, inputs: new Map(inputs), ...options, range }),
  };
}

function readOptions(options: RecordDatum, call: Call): Pick<Registration, "ignoreChanges" | "deleteBeforeReplace"> {
  const read = { ignoreChanges: [] as string[], deleteBeforeReplace: false };
  for (const [key, option] of options.entries) {
    const range = options.places?.get(key) ?? call.range;
    if (/^ignore_?changes$/i.test(key)) read.ignoreChanges = itemsOf(option, range).map((item) => textOf(item, call));
    else if (/^delete_?before_?replace$/i.test(key)) read.deleteBeforeReplace = primitiveOf(option, range) === true;
    else if (!/^depends_?on$/i.test(key)) throw notSimulated(`the resource option ${key}`, range);
  }
  return read;
}
