import type { Diagnostic, Range } from "../../base/index.ts";
import type { Expression } from "../../syntax/index.ts";
import type { Value, ValueEvent } from "../../values/index.ts";
import type { Scope } from "./scope.ts";

export type ExpressionEvent =
  | ValueEvent
  | WholeExpression
  | Evaluated
  | Bracketed
  | Unified
  | SetOrdered
  | SetIndexed
  | Called
  | Compared
  | NameMissed;

/** An argument, a local or any other expression that is not part of a larger one got its value. */
export interface WholeExpression {
  readonly kind: "expression";
  readonly expression: Expression;
  /** With this, the stepper can evaluate it again. The language of 0.11 has none. */
  readonly scope?: Scope;
  readonly value: Value;
  readonly diagnostics: readonly Diagnostic[];
}

/** Any expression but a literal got its value. The editor's hover reads these. */
export interface Evaluated {
  readonly kind: "evaluated";
  readonly range: Range;
  readonly value: Value;
}

/** Brackets hold an element that is itself a list, set or tuple, known or not. */
export interface Bracketed {
  readonly kind: "bracketed";
  readonly range: Range;
  readonly elements: readonly { readonly range: Range; readonly value: Value }[];
  readonly result: Value;
  /** Up to 0.11 the inner lists are spliced in; later they stay nested. */
  readonly flattened: boolean;
}

/** The two arms of a conditional, or a function's arguments, had different types and were given one. */
export interface Unified {
  readonly kind: "unified";
  readonly range: Range;
  /** "conditional", or the function's name. */
  readonly by: string;
  readonly operands: readonly { readonly range: Range; readonly value: Value }[];
  /** The operand that a conditional picked, before conversion. */
  readonly chosen?: number;
  readonly result: Value;
}

/** A `for`, a splat or a function turned a set into something with an order, which is the printed one. */
export interface SetOrdered {
  readonly kind: "set-ordered";
  readonly range: Range;
  readonly by: string;
  readonly set: Value;
  readonly result: Value;
}

/** A set was asked for an element by position or key, by brackets or a function, and refused. */
export interface SetIndexed {
  readonly kind: "set-indexed";
  readonly range: Range;
  readonly collectionRange: Range;
  readonly set: Value;
  readonly key: Value;
}

/** `==` or `!=` found two known values unequal, and their types differ. */
export interface Compared {
  readonly kind: "compared";
  readonly range: Range;
  readonly left: Value;
  readonly right: Value;
}

/** A name that is written in place was asked of an object or a map that lacks it. `try` may yet swallow the error. */
export interface NameMissed {
  readonly kind: "name-missed";
  readonly range: Range;
  readonly name: string;
  readonly value: Value;
}

export interface Called {
  readonly kind: "called";
  readonly range: Range;
  readonly name: string;
  readonly args: readonly Value[];
  readonly result: Value;
}
