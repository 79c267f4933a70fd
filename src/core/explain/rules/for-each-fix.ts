import { goQuote, type Range } from "../../base/index.ts";
import { parseReference, type Module, type Resource } from "../../config/index.ts";
import { formatKey } from "../../state/index.ts";
import { visitBody, type Expression, type Traversal } from "../../syntax/index.ts";
import { holdsMark, isRecord, isSequence, partAt, type Value } from "../../values/index.ts";
import type { Edit, Fix } from "../finding.ts";
import { bare, visitModule, within, type Source } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import { fix, insertion } from "./edits.ts";

/** A counted resource, and the list that gives it its instances. */
interface Conversion {
  readonly source: Source;
  readonly module: Module;
  /** The resource, and those that pair their instances with its own through `count.index`. They are converted together. */
  readonly family: ReadonlyMap<string, Resource>;
  readonly list: string;
  /** The new key of each element of the list. */
  readonly keys: readonly string[];
  /** The field of an element that is its key, unless the elements are strings. */
  readonly field?: string;
  readonly sources: ReadonlyMap<number, number>;
}

/**
 * What a `count.index` that does not pick from the list becomes. `kept` is the index that the instance has in the
 * state, as `cidrsubnet(…, count.index)` needs. `current` is its position today, as a second list needs that was
 * edited along with the first. The text does not tell which is meant, so each mix is proposed, and simulation decides.
 */
const NUMBERINGS = [
  { picks: "current", others: "kept" },
  { picks: "kept", others: "kept" },
  { picks: "current", others: "current" },
] as const;

/**
 * Rewrites `count = length(list)` as a for_each over the list, with a `moved` block for each instance that stays.
 * `sources` gives, for an index of the list, the index that its instance has in the state.
 */
export function forEachFixes(trace: Trace, address: string, sources: ReadonlyMap<number, number>): Fix[] {
  const { source } = trace;
  const [module, resource] = [source.module(address), source.resource(address)];
  if (!module || !resource || trace.terraform011) return [];
  const family = familyOf(source, module, resource);
  const lengths = [...family.values()].map((member) => lengthOf(source, member));
  const length = lengths.find((each) => each && !family.has(source.text(each.args[0]!.range)));
  if (!length || lengths.includes(undefined)) return [];
  const { prefix } = trace.place(address);
  const call = trace
    .events("called")
    .find(
      ({ event, site }) =>
        within(event.range, length.range) && event.name === "length" && site.address.startsWith(prefix),
    );
  const keyed = call && keysOf(call.event.args[0]!);
  if (!keyed) return [];

  const conversion = { source, module, family, list: source.text(length.args[0]!.range), ...keyed, sources };
  const references = referenceEdits(conversion);
  const shared = [...[...family.values()].flatMap((member) => repetitionEdits(conversion, member)), ...references];
  const variants = NUMBERINGS.map((numbering) => indexEdits(conversion, resource, numbering, shared));
  const distinct = new Map(variants.map((edits) => [edits.map(({ text }) => text).join(), edits]));
  return [...distinct.values()].map((edits) => fix("Use for_each, with moved blocks", ...shared, ...edits));
}

function lengthOf(source: Source, { count }: Resource): ReturnType<typeof lengthIn> {
  const written = source.expression(count?.range);
  return written && lengthIn(written);
}

/** `length(list)`, alone or as in `enabled ? length(list) : 0`. */
function lengthIn(count: Expression): Extract<Expression, { kind: "call" }> | undefined {
  const whole = bare(count);
  const call = whole.kind === "conditional" ? bare(whole.whenTrue) : whole;
  return call.kind === "call" && call.name === "length" && call.args.length === 1 ? call : undefined;
}

/** Distinct strings that name the elements: themselves, or one of their fields. */
function keysOf(list: Value): { readonly keys: string[]; readonly field?: string } | undefined {
  if (!isSequence(list) || holdsMark(list, "sensitive")) return undefined;
  const [first] = list.items;
  const names =
    first && isRecord(first) ? [...first.entries.keys()].filter((name) => goQuote(name) === `"${name}"`) : [undefined];
  for (const field of names.toSorted((a, b) => Number(b === "name") - Number(a === "name"))) {
    const values = list.items.map((item) => (field === undefined ? item : partAt(item, field)));
    const keys = values.flatMap((value) => (value?.kind === "string" ? value.value : []));
    if (new Set(keys).size === list.items.length) return { keys, field };
  }
  return undefined;
}

function isCountIndex(expression: Expression): boolean {
  const inner = bare(expression);
  return inner.kind === "traversal" && inner.root === "count";
}

/** The `list[key]` or `element(list, key)` in which an expression is the list or the key. */
function pickAround(
  source: Source,
  part: Expression,
): { range: Range; collection: Expression; key: Expression } | undefined {
  const parent = source.parent(part);
  if (parent?.kind === "parentheses") return pickAround(source, parent);
  if (parent?.kind === "index") return parent;
  const [collection, key] = parent?.kind === "call" && parent.name === "element" ? parent.args : [];
  return collection && key && { range: parent!.range, collection, key };
}

/** How a reference to a counted resource is used: `a.b[key]`, `a.b[*].id`, or `element(a.b[*].id, key)`. */
interface Use {
  readonly address: string;
  /** What is to be rewritten. */
  readonly range: Range;
  /** What a splat takes from each instance, such as `.id`. */
  readonly suffix: string;
  readonly key?: Expression | number;
}

function useOf(source: Source, traversal: Traversal): Use | undefined {
  const reference = parseReference(traversal);
  if (reference.kind !== "resource") return undefined;
  const { address, rest } = reference;
  const [first] = rest;
  if (first) {
    const index = first.kind === "index" ? Number(source.text(first.range).replaceAll(/\D/g, "")) : undefined;
    return index === undefined
      ? undefined
      : { address, range: { ...traversal.range, end: first.range.end }, suffix: "", key: index };
  }
  const parent = source.parent(traversal);
  const whole = parent?.kind === "splat" && parent.source === traversal ? parent : traversal;
  const suffix = source.text({ ...whole.range, start: traversal.range.end }).replace(/^\s*(?:\[\*\]|\.\*)/, "");
  const pick = pickAround(source, whole);
  if (!pick || bare(pick.collection) !== whole) return { address, range: whole.range, suffix };
  const written = source.text(pick.key.range);
  if (/^\d+$/.test(written)) return { address, range: pick.range, suffix, key: Number(written) };
  return isCountIndex(pick.key)
    ? { address, range: pick.range, suffix, key: pick.key }
    : { address, range: whole.range, suffix };
}

function familyOf(source: Source, module: Module, resource: Resource): Map<string, Resource> {
  const pairs: (readonly [Resource, Resource])[] = [];
  for (const user of module.resources.values()) {
    if (!lengthOf(source, user)) continue;
    visitBody(user.body, (expression) => {
      const use = expression.kind === "traversal" ? useOf(source, expression) : undefined;
      const used = typeof use?.key === "object" && module.resources.get(use.address);
      if (used && lengthOf(source, used)) pairs.push([user, used], [used, user]);
    });
  }
  const family = new Map([[resource.address, resource]]);
  for (const member of family.values())
    for (const [one, other] of pairs) if (one === member) family.set(other.address, other);
  return family;
}

/** `count` becomes `for_each`, and the block is followed by its `moved` blocks. */
function repetitionEdits({ source, list, keys, field, sources }: Conversion, resource: Resource): Edit[] {
  const count = source.expression(resource.count!.range)!;
  const keyword = source
    .text({ ...count.range, start: resource.range.end, end: count.range.start })
    .lastIndexOf("count");
  const collection = field ? `{ for item in ${list} : item.${field} => item }` : `toset(${list})`;
  const whole = bare(count);
  const forEach =
    whole.kind === "conditional"
      ? `${source.text(whole.condition.range)} ? ${collection} : ${field ? "{}" : "toset([])"}`
      : collection;
  const moved = keys.flatMap((key, index) =>
    resource.mode === "managed" && sources.has(index)
      ? `\n\nmoved {\n  from = ${resource.address}[${sources.get(index)}]\n  to   = ${resource.address}${formatKey(key)}\n}`
      : [],
  );
  return [
    { range: { ...count.range, start: resource.range.end + keyword }, text: `for_each = ${forEach}` },
    insertion(resource.blockRange, resource.blockRange.end, moved.join("")),
  ];
}

/** With for_each a resource is a map. Each reference to it keeps the instance, or the order, that it had. */
function referenceEdits({ source, module, family, list, keys, field, sources }: Conversion): Edit[] {
  const members = [...family.values()];
  const edits: Edit[] = [];
  visitModule(module, (expression) => {
    const use =
      expression.kind === "traversal" && source.expression(expression.range) ? useOf(source, expression) : undefined;
    const resource = use && family.get(use.address);
    if (!resource || members.some(({ count }) => within(use.range, count!.range))) return;
    const { address, range, suffix, key } = use;
    const parent = source.parent(expression);
    if (parent?.kind === "call" && parent.name === "length") return;
    const position = typeof key === "number" ? ([...sources].find(([, old]) => old === key)?.[0] ?? key) : undefined;
    if (position !== undefined && position < keys.length)
      return void edits.push({ range, text: address + formatKey(keys[position]) + suffix });
    if (typeof key === "object" && members.some(({ blockRange }) => within(range, blockRange)))
      return void edits.push({ range, text: `${address}[each.key]${suffix}` });
    const own = field ? `item.${field}` : "item";
    const filter =
      bare(source.expression(resource.count!.range)!).kind === "conditional"
        ? ` if contains(keys(${address}), ${own})`
        : "";
    const ordered = `[for item in ${list} : ${address}[${own}]${suffix}${filter}]`;
    const index = typeof key === "object" ? source.text(key.range) : key;
    edits.push({ range, text: index === undefined ? ordered : `element(${ordered}, ${index})` });
  });
  return edits;
}

/** An element of the list becomes `each.value`, and any other use of the index a number that is looked up. */
function indexEdits(
  conversion: Conversion,
  resource: Resource,
  numbering: (typeof NUMBERINGS)[number],
  made: readonly Edit[],
): Edit[] {
  const { source, module, family, list } = conversion;
  let table = `${resource.address.split(".").at(-1)}_numbers`;
  while (module.locals.has(table)) table += "_kept";
  const numbers = { current: `index(${list}, each.value)`, kept: `local.${table}[each.key]` };
  const edits: Edit[] = [];
  for (const { body } of family.values())
    visitBody(body, (expression) => {
      if (expression.kind !== "traversal" || expression.root !== "count") return;
      if (made.some(({ range }) => within(expression.range, range))) return;
      const pick = pickAround(source, expression);
      edits.push(
        pick && source.text(pick.collection.range) === list
          ? { range: pick.range, text: "each.value" }
          : { range: expression.range, text: numbers[pick ? numbering.picks : numbering.others] },
      );
    });
  if (!edits.some(({ text }) => text === numbers.kept)) return edits;
  return [insertion(resource.blockRange, resource.blockRange.start, numberTable(conversion, table)), ...edits];
}

/** An element that is new gets a number that no instance has. */
function numberTable({ keys, sources }: Conversion, name: string): string {
  let unused = Math.max(-1, ...sources.values()) + 1;
  const rows = keys.map((key, index) => `    ${goQuote(key)} = ${sources.get(index) ?? unused++}\n`);
  return `locals {\n  # Each instance keeps the number that count gave it. A new one needs a number here.\n  ${name} = {\n${rows.join("")}  }\n}\n\n`;
}
