import { goQuote } from "../../base/index.ts";
import { parseReference, type Module, type Resource } from "../../config/index.ts";
import { formatKey } from "../../state/index.ts";
import { visitBody, type Expression } from "../../syntax/index.ts";
import { holdsMark, isRecord, isSequence, partAt, type Value } from "../../values/index.ts";
import type { Edit, Fix } from "../finding.ts";
import { bare, visitModule, within } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import { callOn, fix, insertion } from "./edits.ts";

/**
 * Rewrites `count = length(list)` as a for_each over the list, with a `moved` block for each instance that stays.
 * `sources` gives, for an index of the list, the index that its instance has in the state.
 */
export function forEachFixes(trace: Trace, address: string, sources: ReadonlyMap<number, number>): Fix[] {
  const { source } = trace;
  const resource = source.resource(address);
  const count = resource?.count && source.expression(resource.count.range);
  const length = count && lengthIn(count);
  if (!resource || !count || !length || trace.terraform011) return [];
  const list = source.text(length.args[0]!.range);
  const { prefix } = trace.place(address);
  const call = trace
    .events("called")
    .find(
      ({ event, site }) =>
        within(event.range, length.range) && event.name === "length" && site.address.startsWith(prefix),
    );
  const keys = call && keysOf(call.event.args[0]!);
  const uses = indexUses(trace, resource, list);
  const keyword = source
    .text({ ...count.range, start: resource.range.end, end: count.range.start })
    .lastIndexOf("count");
  if (!keys || !uses || keyword === -1) return [];

  const collection = keys.field ? `{ for item in ${list} : item.${keys.field} => item }` : `toset(${list})`;
  const whole = bare(count);
  const forEach =
    whole.kind === "conditional"
      ? `${source.text(whole.condition.range)} ? ${collection} : ${keys.field ? "{}" : "toset([])"}`
      : collection;
  const moved = keys.keys.flatMap((key, index) => {
    const from = sources.get(index);
    return from === undefined
      ? []
      : `\n\nmoved {\n  from = ${resource.address}[${from}]\n  to   = ${resource.address}${formatKey(key)}\n}`;
  });
  const edits = [
    { range: { ...count.range, start: resource.range.end + keyword }, text: `for_each = ${forEach}` },
    ...uses,
    insertion(resource.blockRange, resource.blockRange.end, moved.join("")),
    ...splatEdits(trace, source.module(address)!, resource),
  ];
  return [fix("Use for_each, with moved blocks", ...edits)];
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

/** An element of the list becomes `each.value`. Any other use of the index is looked up, and so keeps its value. */
function indexUses({ source }: Trace, resource: Resource, list: string): Edit[] | undefined {
  const edits: Edit[] = [];
  visitBody(resource.body, (expression) => {
    if (expression.kind !== "traversal" || expression.root !== "count") return;
    const parent = source.parent(expression);
    const collection =
      parent?.kind === "index"
        ? parent.collection
        : parent?.kind === "call" && parent.name === "element"
          ? parent.args[0]
          : undefined;
    const picksElement = collection && source.text(collection.range) === list;
    edits.push(
      picksElement
        ? { range: parent!.range, text: "each.value" }
        : { range: expression.range, text: `index(${list}, each.value)` },
    );
  });
  return edits.some(({ text }) => text === "each.value") ? edits : undefined;
}

/** With for_each the resource is a map, which a splat does not go through. */
function splatEdits({ source }: Trace, module: Module, resource: Resource): Edit[] {
  const edits: Edit[] = [];
  visitModule(module, (expression) => {
    if (expression.kind !== "splat" || expression.source.kind !== "traversal") return;
    const reference = parseReference(expression.source);
    const isResource =
      reference.kind === "resource" && reference.address === resource.address && reference.rest.length === 0;
    if (isResource && source.expression(expression.range)) edits.push(...callOn(expression.source.range, "values"));
  });
  return edits;
}
