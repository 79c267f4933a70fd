import type { PathStep } from "../../../base/index.ts";
import {
  elementTypeOf,
  isRecord,
  isSequence,
  listValue,
  mapValue,
  objectValue,
  setValue,
  tupleValue,
  withMarks,
  withOrigin,
  type CollectionType,
  type Value,
} from "../../../values/index.ts";

/** The same kind of value from changed parts, which may have other contents and types. */
export function rebuilt(value: Value, change: (part: Value, step: PathStep) => Value): Value {
  const { marks, origin } = value;
  const { element } = value.type as CollectionType;
  let result = value;
  if (isSequence(value)) {
    const items = value.items.map(change);
    result =
      value.kind === "tuple"
        ? tupleValue(items)
        : (value.kind === "set" ? setValue : listValue)(items, elementTypeOf(items, element));
  } else if (isRecord(value)) {
    const entries = new Map(Array.from(value.entries, ([key, part]) => [key, change(part, key)]));
    result =
      value.kind === "object" ? objectValue(entries) : mapValue(entries, elementTypeOf(entries.values(), element));
  }
  return withMarks(withOrigin(result, origin), marks);
}
