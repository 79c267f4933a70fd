import { Row } from "../../base/index.ts";
import { impliedType, type Block, type NestedBlock } from "../../schema/index.ts";
import {
  hasDynamicParts,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  recordValue,
  setValue,
  tupleValue,
  type RecordValue,
  type Value,
} from "../../values/index.ts";

const emptyValues = new WeakMap<Block, RecordValue>();

/** What a body with nothing in it decodes to: null arguments, and no blocks. */
export function emptyValue(schema: Block): RecordValue {
  let value = emptyValues.get(schema);
  if (!value) {
    const entries = new Map<string, Value>();
    for (const [name, { type }] of schema.attributes) entries.set(name, nullValue(type));
    for (const [name, nested] of schema.blocks) entries.set(name, noBlocks(nested));
    value = objectOf(schema, Row.of(objectValue(entries).entries));
    emptyValues.set(schema, value);
  }
  return value;
}

function noBlocks({ nesting, block }: NestedBlock): Value {
  const element = impliedType(block);
  switch (nesting) {
    case "single":
      return nullValue(element);
    case "group":
      return emptyValue(block);
    case "set":
      return setValue([], element);
    case "list":
      return typeVaries(block) ? tupleValue([]) : listValue([], element);
    case "map":
      return typeVaries(block) ? objectValue([]) : mapValue([], element);
  }
}

const varying = new WeakMap<Block, boolean>();

/** Whether two bodies of this schema can decode to different types. */
export function typeVaries(schema: Block): boolean {
  let varies = varying.get(schema);
  if (varies === undefined) varying.set(schema, (varies = hasDynamicParts(impliedType(schema))));
  return varies;
}

/** An object of the schema, from all of its members in the order of `emptyValue`. */
export function objectOf(schema: Block, entries: ReadonlyMap<string, Value>): RecordValue {
  return typeVaries(schema) ? objectValue(entries) : recordValue("object", impliedType(schema), entries);
}
