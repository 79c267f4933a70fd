import { NO_PATH } from "../../base/index.ts";
import { isRecord, isSequence, listValue, objectValue, tupleValue, type Value } from "../../values/index.ts";
import type { Field } from "./field.ts";
import { patch } from "./patch.ts";
import { read } from "./read.ts";

/** A top-level field as it comes back from the SDK's flat state: the blocks in it have zeros for nulls. */
export function throughState(field: Field, value: Value): Value {
  if (field.outside) return value.kind === "null" ? field.null : value;
  return patch(field, read(field, value, undefined, NO_PATH), undefined);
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
