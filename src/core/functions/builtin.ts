import type { Work } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import type { Expression } from "../syntax/index.ts";
import type { Origin, Type, Value, ValueEvent } from "../values/index.ts";
import type { Host } from "./host.ts";

/**
 * What a parameter copes with itself. Without `null`, a null argument is an error. Without `unknown`, an unknown one
 * makes the result unknown, and without `untyped`, one of no type makes the result an unknown of no type. Without
 * `marked`, the marks anywhere in the argument move to the result as a whole. `refinable` is `unknown` in the
 * releases that refine unknowns.
 */
export type Tolerance = "null" | "unknown" | "refinable" | "untyped" | "marked";

export interface Parameter {
  readonly name: string;
  readonly type: Type;
  readonly takes: readonly Tolerance[];
}

export function param(name: string, type: Type, ...takes: Tolerance[]): Parameter {
  return { name, type, takes };
}

export interface Template {
  readonly file: string;
  readonly text: string;
}

/** The surroundings of one call. */
export interface Caller {
  readonly host: Host;
  readonly work: Work<ValueEvent>;
  /** The call's place and instance. */
  readonly origin: Origin;
  /** The evaluator, for the template functions. Throws `Refusal`. */
  readonly render?: (template: Template, variables: Value) => Value;
  /** The evaluator, for an expression that may refer to nothing. Gives undefined if it has errors. */
  readonly constant?: (expression: Expression) => Value | undefined;
}

export interface Invocation extends Caller {
  /** The result's type, as `returns` gave it. */
  readonly type: Type;
}

/** Arguments arrive converted to their parameters' types, and in a number that the parameters allow. */
export interface Builtin<Args extends readonly Value[] = readonly Value[]> {
  readonly params: readonly Parameter[];
  /** Takes any further arguments. */
  readonly rest?: Parameter;
  /** A function here also sees unknown arguments, and so can refuse their types early. */
  readonly returns: Type | ((args: readonly Value[], caller: Caller) => Type);
  /** An unknown result is taken to be never null, unless this is set. */
  readonly maybeNull?: boolean;
  run(args: Args, call: Invocation): Value;
}

/** By name. A function whose parameters differ between releases is given as a choice. */
export type Family = Readonly<Record<string, Builtin | ((release: Release) => Builtin)>>;

/** Lets `run` name the kinds of value that its parameters guarantee. */
export function builtin<Args extends readonly Value[]>(definition: Builtin<Args>): Builtin {
  return definition;
}

/** Thrown inside a function, and returned by `callFunction`. The message completes "NAME failed: …". */
export class Refusal extends Error {
  /** The position of the argument at fault, which decides the error's title and place. */
  readonly argument: number | undefined;
  /** Terraform would give an answer, and whyplan cannot. The message is then a whole sentence. */
  readonly unsupported: boolean;

  constructor(message: string, argument?: number, unsupported: boolean = false) {
    super(message);
    this.argument = argument;
    this.unsupported = unsupported;
  }
}

export function refuse(message: string, argument?: number): never {
  throw new Refusal(message, argument);
}

export function cannotSimulate(sentence: string): never {
  throw new Refusal(sentence, undefined, true);
}
