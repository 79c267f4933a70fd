import { editable, PerSchema, startWork, type Path } from "../base/index.ts";
import { emptyValue, objectOf, typeVaries } from "../evaluate/index.ts";
import { impliedType, type Block, type NestedBlock } from "../schema/index.ts";
import {
  annotateParts,
  convert,
  hasDynamicParts,
  isRecord,
  isSequence,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  partAt,
  setValue,
  tupleValue,
  typeFromJson,
  valueFromJson,
  valueToJson,
  withMarks,
  withOrigins,
  type Type,
  type Value,
} from "../values/index.ts";
import { expandFlat, keyTree } from "./flatmap.ts";
import { entriesOf } from "./shapes.ts";
import type { StoredObject } from "./state.ts";

const decoded = new PerSchema<Value>();

/**
 * A stored object as a value of the schema. The state may be from another release of the provider, so what the schema
 * lacks is dropped, and what the state lacks or holds in another shape is null.
 */
export function decodeObject(stored: StoredObject, schema: Block, address: string): Value {
  return decoded.get(stored.attributes as object, schema, () => {
    const json = stored.flat
      ? expandFlat(impliedType(schema), keyTree(entriesOf(stored.attributes)), fitText)
      : valueFromJson(stored.attributes);
    const object = withOrigins(fitBlock(json, schema), "state", address);
    return stored.sensitive.reduce(markSensitive, object);
  });
}

function fitText(text: unknown, type: Type): Value {
  return fit(valueFromJson(text), type);
}

/** A value in the shape of one attribute or block type of the schema, with null for whatever it lacks. */
export function decodeMember(value: Value, schema: Block, name: string): Value {
  return fitMember(value, schema, name) ?? emptyValue(schema).entries.get(name)!;
}

export function decodeValue(json: unknown, type: Type, address: string): Value {
  return withOrigins(fit(valueFromJson(json), type), "state", address);
}

function fitBlock(value: Value, schema: Block): Value {
  const entries = editable(emptyValue(schema).entries);
  for (const [name, part] of isRecord(value) ? value.entries : []) {
    const fitted = fitMember(part, schema, name);
    if (fitted) entries.set(name, fitted);
  }
  return objectOf(schema, entries);
}

function fitMember(value: Value, schema: Block, name: string): Value | undefined {
  const attribute = schema.attributes.get(name);
  if (attribute) return fit(value, attribute.type);
  const nested = schema.blocks.get(name);
  return nested && fitBlocks(value, nested);
}

/** Undefined where there are none. */
function fitBlocks(written: Value, { nesting, block }: NestedBlock): Value | undefined {
  const value = withoutWrapper(written);
  const varies = typeVaries(block);
  if (nesting === "map") {
    const entries = Array.from(
      isRecord(value) ? value.entries : [],
      ([key, part]) => [key, fitBlock(part, block)] as const,
    );
    return entries.length === 0 ? undefined : varies ? objectValue(entries) : mapValue(entries);
  }
  const items = itemsOf(value).map((item) => fitBlock(item, block));
  if (items.length === 0 || nesting === "single" || nesting === "group") return items[0];
  return nesting === "set" ? setValue(items) : varies ? tupleValue(items) : listValue(items);
}

/** Providers turn one object into a list of one and back between releases. */
function itemsOf(value: Value): readonly Value[] {
  return isSequence(value) ? value.items : isRecord(value) ? [value] : [];
}

/** An attribute that takes any type is stored as `{"value": …, "type": …}`. */
function withoutWrapper(value: Value): Value {
  const type =
    isRecord(value) && value.entries.size === 2 && value.entries.has("value") ? value.entries.get("type") : undefined;
  const declared = type && typeFromJson(JSON.parse(valueToJson(type)));
  return declared ? fit(partAt(value, "value")!, declared) : value;
}

function fit(value: Value, type: Type): Value {
  if (value.kind === "null") return nullValue(type);
  switch (type.kind) {
    case "dynamic":
      return withoutWrapper(value);
    case "list":
    case "set": {
      const items = itemsOf(value).map((item) => fit(item, type.element));
      const element = items.length > 0 && hasDynamicParts(type) ? undefined : type.element;
      return type.kind === "set" ? setValue(items, element) : listValue(items, element);
    }
    case "tuple":
      return tupleValue(type.elements.map((element, index) => fit(partAt(value, index) ?? nullValue(), element)));
    case "map": {
      const entries = Array.from(
        isRecord(value) ? value.entries : [],
        ([key, part]) => [key, fit(part, type.element)] as const,
      );
      return mapValue(entries, entries.length > 0 && hasDynamicParts(type) ? undefined : type.element);
    }
    case "object": {
      const [object] = itemsOf(value);
      if (!object) return nullValue(type);
      return objectValue(
        Array.from(type.attributes, ([name, part]) => [name, fit(partAt(object, name) ?? nullValue(), part)]),
      );
    }
    default: {
      if (value.type === type) return value;
      const result = convert(value, type, startWork());
      return result.ok ? result.value : nullValue(type);
    }
  }
}

/** A set's members cannot be marked, so a path into one marks the set. */
function markSensitive(value: Value, path: Path): Value {
  if (path.length === 0 || value.kind === "set") return withMarks(value, ["sensitive"]);
  return annotateParts(value, (part, step) => (step === path[0] ? markSensitive(part, path.slice(1)) : part));
}
