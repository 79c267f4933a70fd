import type { Diagnostic, Work } from "../../base/index.ts";
import type { Host } from "../../functions/index.ts";
import type { Step, Traversal } from "../../syntax/index.ts";
import { unknownValue, type Value } from "../../values/index.ts";
import type { ExpressionEvent } from "./events.ts";

export type ExpressionWork = Work<ExpressionEvent>;

/** What the names in an expression mean. */
export interface Scope {
  readonly host: Host;
  /** Whose expressions these are, in full (`module.a.aws_x.y[0]`). It goes into the origins of the values made. */
  readonly instance: string;
  /** Names that a `for` or a dynamic block binds. They hide references of the same name. */
  readonly names?: Names;
  /** Nothing may be referred to or called, as in a tfvars file. */
  readonly constant?: boolean;
  /** The local names in the module's `required_providers`, whose functions may be called. Unset, any may be. */
  readonly providers?: ReadonlyMap<string, { readonly source?: string | undefined }>;
  /** Is asked for every traversal whose root is not among `names`. */
  readonly resolve: (traversal: Traversal) => Resolved;
}

export interface Names {
  readonly name: string;
  readonly value: Value;
  readonly outer: Names | undefined;
}

/** The thing that the start of a traversal names. A scope may follow as many steps itself as suits it. */
export interface Resolved {
  readonly value: Value;
  /** The steps that are still to be followed from `value`. */
  readonly rest: readonly Step[];
  /** What `value` is, in full (`module.a.local.x`). An unknown read from it gets this as a hop in its cause. */
  readonly address?: string;
  /** A bad reference is found before evaluation, so `try` and a conditional's other arm do not hide these. */
  readonly diagnostics?: readonly Diagnostic[];
}

/** With errors, the value is only a best effort, and mostly unknown. */
export interface Evaluation {
  readonly value: Value;
  readonly diagnostics: readonly Diagnostic[];
}

/** The same scope with one more name bound. */
export function withName(scope: Scope, name: string, value: Value): Scope {
  return {
    host: scope.host,
    instance: scope.instance,
    constant: scope.constant,
    providers: scope.providers,
    names: { name, value, outer: scope.names },
    resolve: (traversal) => scope.resolve(traversal),
  };
}

export function boundValue(scope: Scope, name: string): Value | undefined {
  let names = scope.names;
  while (names && names.name !== name) names = names.outer;
  return names?.value;
}

/** The scope of a variable's default or a tfvars file. */
export function constantScope(host: Host, instance: string = ""): Scope {
  return { host, instance, constant: true, resolve: () => ({ value: unknownValue(), rest: [] }) };
}
