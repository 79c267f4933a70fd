import type { Num } from "./number.ts";
import type { Cause, Origin } from "./provenance.ts";
import type { Type } from "./type.ts";

/** Marks spread to whatever is computed from a value. `assumed:ID` names the stand-in that a value rests on. */
export type Mark = "sensitive" | "ephemeral" | `assumed:${string}`;

/** What is known about an unknown value. */
export interface Refinement {
  readonly notNull?: boolean;
  readonly prefix?: string;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly lower?: Bound;
  readonly upper?: Bound;
}

export interface Bound {
  readonly value: Num;
  readonly inclusive: boolean;
}

interface Common {
  readonly type: Type;
  /** On this value itself; its parts have their own. Never empty. */
  readonly marks?: readonly Mark[];
  readonly origin?: Origin;
}

// The fields that are always undefined give the values four layouts in all. JavaScript engines read a field quickly
// only where they meet no more than four.

export interface NullValue extends Common {
  readonly kind: "null";
  readonly cause?: undefined;
  readonly refinement?: undefined;
}

export interface UnknownValue extends Common {
  readonly kind: "unknown";
  readonly cause?: Cause;
  readonly refinement?: Refinement;
}

export interface StringValue extends Common {
  readonly kind: "string";
  readonly value: string;
  readonly precision?: undefined;
}

export interface NumberValue extends Common {
  readonly kind: "number";
  readonly value: Num;
  /** For a plain `number`, the bits that arithmetic on it keeps, if fewer than a literal's. */
  readonly precision?: number;
}

export interface BoolValue extends Common {
  readonly kind: "bool";
  readonly value: boolean;
  readonly precision?: undefined;
}

/** A set's items are distinct, unmarked and in printed order. */
export interface SequenceValue extends Common {
  readonly kind: "list" | "set" | "tuple";
  readonly items: readonly Value[];
}

/** Entries are in Go's key order. */
export interface RecordValue extends Common {
  readonly kind: "map" | "object";
  readonly entries: ReadonlyMap<string, Value>;
}

/** Immutable plain data. Build one with the functions of `build.ts` and `set.ts`, which keep these rules. */
export type Value = NullValue | UnknownValue | StringValue | NumberValue | BoolValue | SequenceValue | RecordValue;

export function isPrimitive({ kind }: Value): boolean {
  return kind === "string" || kind === "number" || kind === "bool";
}

export function isSequence(value: Value): value is SequenceValue {
  return value.kind === "list" || value.kind === "set" || value.kind === "tuple";
}

export function isRecord(value: Value): value is RecordValue {
  return value.kind === "map" || value.kind === "object";
}
