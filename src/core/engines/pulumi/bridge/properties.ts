import type { Path } from "../../../base/index.ts";
import type { Block } from "../../../schema/index.ts";
import {
  isRecord,
  isSequence,
  nullValue,
  objectValue,
  orderText,
  tupleValue,
  withOrigin,
  type SequenceValue,
  type Value,
} from "../../../values/index.ts";
import { fieldsOf, type Field } from "./fields.ts";

/** A value as Pulumi sees it, which remembers its place in Terraform's object. */
export interface Property {
  readonly value: Value;
  readonly path: Path;
  readonly items?: readonly Property[];
  readonly entries?: ReadonlyMap<string, Property>;
  /** The provider fills it in if it is not given. */
  readonly computed?: boolean;
}

export interface View {
  /** Pulumi has no sets: this gives the array that stands for one. */
  readonly listed: (set: SequenceValue, path: Path) => readonly Value[];
  /** Among inputs, an unset argument or block shows its default, or is left out. */
  readonly withDefaults?: boolean;
}

/** The properties of a resource or a nested block, without those that are null. */
export function propertiesOf(object: Value, block: Block, view: View, path: Path = []): Map<string, Property> {
  const properties = new Map<string, Property>();
  for (const field of fieldsOf(block).all) {
    const own = isRecord(object) ? object.entries.get(field.name) : undefined;
    const isUnset = own?.kind === "null" || (own !== undefined && isSequence(own) && own.items.length === 0);
    const value = isUnset && view.withDefaults ? field.member.default : own;
    const property = value && propertyOf(value, view, [...path, field.name], field);
    if (property && property.value.kind !== "null")
      properties.set(field.key, { ...property, computed: field.member.computed });
  }
  return properties;
}

function propertyOf(value: Value, view: View, path: Path, field?: Pick<Field, "single" | "body">): Property {
  const inner = { single: false, body: field?.body };
  if (isSequence(value)) {
    const isSet = value.kind === "set";
    const places = new Map(isSet ? value.items.map((item, index) => [orderText(item), index]) : []);
    const items = (isSet ? view.listed(value, path) : value.items).map((item, index) =>
      propertyOf(item, view, [...path, (isSet ? places.get(orderText(item)) : undefined) ?? index], inner),
    );
    return field?.single ? (items[0] ?? { value: nullValue(), path }) : { value, path, items };
  }
  if (!isRecord(value)) return { value, path };
  if (field?.body && value.kind === "object")
    return { value, path, entries: propertiesOf(value, field.body, view, path) };
  return {
    value,
    path,
    entries: new Map([...value.entries].map(([key, entry]) => [key, propertyOf(entry, view, [...path, key], inner)])),
  };
}

/** The data of a property, in Pulumi's spelling throughout. */
function dataOf({ value, items, entries }: Property): Value {
  if (items) return withOrigin(tupleValue(items.map(dataOf)), value.origin);
  return entries ? withOrigin(objectOf(entries), value.origin) : value;
}

export function objectOf(properties: ReadonlyMap<string, Property>): Value {
  return objectValue([...properties].map(([key, property]) => [key, dataOf(property)]));
}

export function withoutNulls(object: Value): Value {
  return isRecord(object) ? objectValue([...object.entries].filter(([, entry]) => entry.kind !== "null")) : object;
}

/** For data that no schema describes. */
export function plainProperties(object: Value): ReadonlyMap<string, Property> {
  return propertyOf(object, { listed: ({ items }) => items }, []).entries ?? new Map();
}

/** Pulumi prints nothing for these. */
export function isBlank({ value, items, entries }: Property): boolean {
  return (
    value.kind === "null" || (value.kind === "string" && value.value === "") || (items?.length ?? entries?.size) === 0
  );
}
