import type { Path, Range } from "../../base/index.ts";
import type { Value } from "../../values/index.ts";
import type { ExpressionEvent } from "../expression/events.ts";

export type BodyEvent = ExpressionEvent | ArgumentSet | DynamicExpanded | BlocksCounted;

/** An argument at the site was evaluated, and converted to the type that its schema or variable asks for. */
export interface ArgumentSet {
  readonly kind: "argument-set";
  readonly written: Value;
  /** Absent if the conversion failed. */
  readonly converted?: Value;
}

export interface DynamicExpanded {
  readonly kind: "dynamic-expanded";
  /** The block type's path within the resource. */
  readonly path: Path;
  readonly range: Range;
  readonly forEachRange: Range;
  readonly forEach: Value;
  readonly iterator: string;
  /** A placeholder's key and element are unknown. */
  readonly blocks: readonly { readonly key: Value; readonly element: Value; readonly block: Value }[];
  /** What an unknown for_each left. */
  readonly unknown?: "placeholder" | "wholeCollection";
  /** All blocks of this type in the body, these among them. */
  readonly all: readonly Value[];
}

/** The blocks of one type were held against a minimum or maximum. */
export interface BlocksCounted {
  readonly kind: "blocks-counted";
  readonly path: Path;
  readonly count: number;
  readonly least: number;
  readonly most?: number;
  readonly passed: boolean;
}
