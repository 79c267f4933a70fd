import type { Secret } from "../secret.ts";
import type { Bodies } from "./schemas.ts";

/** Where a walk through a document stands. */
export interface Position {
  /** The address of the resource, output or variable that it is in. */
  readonly owner: string;
  /** The resource's type, or else `output`, `variable` or `provider`. */
  readonly type: string;
  /** The nearest name above. */
  readonly name: string;
  readonly secret?: Omit<Secret, "value">;
  readonly schemas: Bodies;
  /** What the document marks as sensitive: `true`, or the value's own shape with `true` at the marked parts. */
  readonly marks?: unknown;
  /** Only a name says that it is secret. */
  readonly guess?: "value" | "element";
  /** How far it is inside a value, where a resource's attributes are at 0. Absent in the frame. */
  readonly depth?: number;
  /** It is in a part that no simulation reads, and that can hold anything. */
  readonly isUnread?: boolean;
  /** See `isPlainParameter`. */
  readonly isPlain?: boolean;
}

export const TOP: Position = { owner: "", type: "", name: "", schemas: [] };

export type NextPosition = { -readonly [Field in keyof Position]: Position[Field] };

/** A copy for the next step to change. A large plan takes 100,000 steps, and a spread is ten times as slow as this. */
export function nextFrom(position: Position): NextPosition {
  const { owner, type, name, secret, schemas, marks, guess, depth, isUnread, isPlain } = position;
  return { owner, type, name, secret, schemas, marks, guess, depth, isUnread, isPlain };
}
