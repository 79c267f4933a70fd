import { append, compareText } from "../base/index.ts";
import type { Attribute, Block, NestedBlock } from "../schema/index.ts";
import {
  DYNAMIC,
  isPrimitiveType,
  isRecord,
  isSequence,
  listType,
  mapType,
  objectType,
  partsOf,
  type Type,
  type Value,
} from "../values/index.ts";

/**
 * A schema under which these objects print much as Terraform prints them with the real one. Objects in an array are
 * taken for blocks: a set of them if their number changes, since they then cannot be compared by position.
 */
export function impliedSchema(objects: readonly Value[]): Block {
  const [attributes, blocks] = [new Map<string, Attribute>(), new Map<string, NestedBlock>()];
  for (const [name, values] of membersOf(objects)) {
    const items = values.filter(isSequence).flatMap((value) => value.items);
    if (items.length > 0 && items.every(isRecord) && values.every((value) => isSequence(value) || !isPresent(value))) {
      const lengths = new Set(values.filter(isSequence).map((value) => value.items.length));
      blocks.set(name, { nesting: lengths.size > 1 ? "set" : "list", block: impliedSchema(items) });
    } else attributes.set(name, { type: typeOf(values), optional: true });
  }
  return { attributes, blocks };
}

function isPresent({ kind }: Value): boolean {
  return kind !== "null" && kind !== "unknown";
}

function membersOf(objects: readonly Value[]): [string, Value[]][] {
  const members = new Map<string, Value[]>();
  for (const object of objects)
    if (isRecord(object)) for (const [name, value] of object.entries) append(members, name, value);
  return [...members].toSorted(([a], [b]) => compareText(a, b));
}

function typeOf(given: readonly Value[]): Type {
  const values = given.filter(isPresent);
  const [first] = values;
  if (!first) return { kind: "string" };
  if (values.some(({ kind }) => kind !== first.kind)) return DYNAMIC;
  if (!isSequence(first) && !isRecord(first)) return first.type;
  const element = typeOf(values.flatMap((value) => [...partsOf(value)]));
  if (isSequence(first)) return listType(element);
  if (isPrimitiveType(element) && element !== DYNAMIC) return mapType(element);
  return objectType(new Map(membersOf(values).map(([name, parts]) => [name, typeOf(parts)])));
}
