import { isRecord, isSequence, listValue, objectValue, tupleValue, type Value } from "../../values/index.ts";
import { get, mapParts } from "../access.ts";
import type { Field } from "./field.ts";
import { patchObject } from "./patch.ts";
import { read, readRoot } from "./read.ts";

/** The object as it comes back from the SDK's flat state: the blocks in it have zeros for nulls. */
export function throughState(root: Field, object: Value): Value {
  const saved = patchObject(root, readRoot(root, object), undefined);
  return mapParts(saved, (part, name) => {
    const field = root.fields.get(name as string)!;
    return field.outside && get(object, name).kind !== "null" ? get(object, name) : part;
  });
}

/** The value as the provider's code gets it: each set has become a list, in the order of its hash codes as text. */
export function asListed(field: Field, value: Value): Value {
  if (field.scalar || field.outside) return value;
  if (field.shape === "object" && isRecord(value)) {
    return objectValue([...value.entries].map(([name, part]) => [name, asListed(field.fields.get(name)!, part)]));
  }
  if (!isSequence(value)) return value;
  const items =
    field.shape === "set"
      ? [...(read(field, value, undefined, [])?.parts.values() ?? [])].map((member) => member.value)
      : value.items;
  return field.element.scalar
    ? listValue(items, field.element.type)
    : tupleValue(items.map((item) => asListed(field.element, item)));
}
