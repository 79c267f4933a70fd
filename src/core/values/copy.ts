import type { Cause, Origin } from "./provenance.ts";
import type { Type } from "./type.ts";
import type { RecordValue, Refinement, SequenceValue, UnknownValue, Value } from "./value.ts";

/**
 * Copies of a value with something changed. A plan makes a great many, so they are written out field by field and in
 * the order that build.ts uses: JavaScript engines take twenty times as long for a spread of objects of many shapes.
 */

/** The same data with these marks and this origin. */
export function annotated<V extends Value>(value: V, marks: Value["marks"], origin: Origin | undefined): V;
export function annotated(value: Value, marks: Value["marks"], origin: Origin | undefined): Value {
  const { kind, type } = value;
  switch (kind) {
    case "null":
      return { kind, type, marks, origin, cause: undefined, refinement: undefined };
    case "unknown":
      return { kind, type, marks, origin, cause: value.cause, refinement: value.refinement };
    case "string":
      return { kind, type, marks, origin, value: value.value, precision: undefined };
    case "bool":
      return { kind, type, marks, origin, value: value.value, precision: undefined };
    case "number":
      return { kind, type, marks, origin, value: value.value, precision: value.precision };
    case "map":
    case "object":
      return { kind, type, marks, origin, entries: value.entries };
    default:
      return { kind, type, marks, origin, items: value.items };
  }
}

export function withOrigin<V extends Value>(value: V, origin: Origin | undefined): V {
  return value.origin === origin ? value : annotated(value, value.marks, origin);
}

export function withCause(value: UnknownValue, cause: Cause | undefined, origin = value.origin): UnknownValue {
  return { kind: "unknown", type: value.type, marks: value.marks, origin, cause, refinement: value.refinement };
}

export function withRefinement(value: UnknownValue, refinement: Refinement | undefined): UnknownValue {
  return {
    kind: "unknown",
    type: value.type,
    marks: value.marks,
    origin: value.origin,
    cause: value.cause,
    refinement,
  };
}

/** An unknown of another type, which is unknown for the same reason. */
export function withType({ marks, origin, cause, refinement }: UnknownValue, type: Type): UnknownValue {
  return { kind: "unknown", type, marks, origin, cause, refinement };
}

/** The new items must have the types of the old, and in a set their order. */
export function withItems({ kind, type, marks, origin }: SequenceValue, items: readonly Value[]): SequenceValue {
  return { kind, type, marks, origin, items };
}

/** The new entries must have the keys and types of the old. */
export function withEntries({ kind, type, marks, origin }: RecordValue, entries: RecordValue["entries"]): RecordValue {
  return { kind, type, marks, origin, entries };
}
