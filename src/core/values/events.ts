import type { Path } from "../base/index.ts";
import type { Type } from "./type.ts";
import type { SequenceValue, Value } from "./value.ts";

/** In each of these, `path` leads from the value being converted to the part in question. */
export type ValueEvent = SetBuilt | PrimitiveConverted | ConversionFailed;

/** Elements in written order became a set. */
export interface SetBuilt {
  readonly kind: "set-built";
  readonly path: Path;
  /** Already converted to the element type. */
  readonly written: readonly Value[];
  readonly set: SequenceValue;
  /** For each written element, its position in `set.items`. Equal elements share one, and the first is kept. */
  readonly places: readonly number[];
}

/** A known string, number or bool changed its type. */
export interface PrimitiveConverted {
  readonly kind: "primitive-converted";
  readonly path: Path;
  readonly from: Value;
  readonly to: Value;
  /** Nobody asked for this type: it was picked so that the value would match its neighbours. */
  readonly unified: boolean;
}

export interface ConversionFailed {
  readonly kind: "conversion-failed";
  readonly value: Value;
  readonly wanted: Type;
  readonly path: Path;
  /** The part at `path`, and the type that it could not take. */
  readonly part: Value;
  readonly partWanted: Type;
  readonly message: string;
}
