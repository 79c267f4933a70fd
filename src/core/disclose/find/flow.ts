import type { Range } from "../../base/index.ts";
import {
  childrenOf,
  type Call,
  type Expression,
  type NumberLiteral,
  type Step,
  type StringLiteral,
  type Traversal,
} from "../../syntax/index.ts";
import { describesSecret } from "../looks.ts";
import { membersNamed, membersOf, templateTree, wholeText, type SourceModule, type Sources } from "./sources.ts";

/** Steps into a value. An index, and a key that is not written out, is `ANY`. */
type Route = readonly string[];
const ANY = "*";

/** Where an expression stands: its module, and what each name that a loop or a template binds is a part of. */
export interface Scope {
  readonly module: SourceModule;
  readonly bound?: ReadonlyMap<string, Binding>;
}

interface Binding {
  readonly of: Expression;
  readonly scope: Scope;
  /** From what follows the name to the way into `of`. Undefined for a key, which stands in addresses anyway. */
  readonly route: (rest: Route) => Route | undefined;
}

function binding(scope: Scope, name: string, of: Expression, route: Binding["route"]): Scope {
  return { module: scope.module, bound: new Map([...(scope.bound ?? []), [name, { of, scope, route }]]) };
}

/** The scope inside a block that has `for_each`, where `iterator.value` is an element. */
export function scopeWithin(body: Expression, scope: Scope, iterator: string = "each"): Scope {
  const [forEach] = membersNamed(body, "for_each");
  return forEach
    ? binding(scope, iterator, forEach, ([part, ...rest]) => (part === "key" ? undefined : [ANY, ...rest]))
    : scope;
}

/** The scope of a `for` expression's results. */
export function scopeOfLoop(loop: Expression & { kind: "for" }, scope: Scope): Scope {
  return binding(scope, loop.valueName, loop.collection, (rest) => [ANY, ...rest]);
}

/** Why an expression is followed. */
export interface Demand {
  readonly what: string;
  /** Only a name says that it is secret. */
  readonly isGuess?: boolean;
  /** Not even a name says so, and only what looks random counts. */
  readonly isHunch?: boolean;
  /** The keys of its maps are secret too. */
  readonly hasKeys?: boolean;
  /** A function or a template lies between, so that this is only a part of the secret. */
  readonly isPiece?: boolean;
  /** It is one of the values in a collection that the demand is for. */
  readonly isElement?: boolean;
}

export interface FlowListener {
  /** True for an expression that is not to be looked into. */
  stopsAt?(expression: Expression): boolean;
  literal(literal: StringLiteral | NumberLiteral, demand: Demand): void;
  /** The whole of a root variable. */
  variable?(name: string, demand: Demand): void;
  key?(key: StringLiteral, demand: Demand): void;
  /** An attribute of a resource or a data source, whose value may be in the state. */
  attribute?(resource: string, name: string, demand: Demand): void;
}

/** Each gives the values of its arguments as they are, perhaps fewer or in another collection. */
const PASSING = new Set(
  `sensitive nonsensitive ephemeralasnull try coalesce coalescelist merge concat tomap tolist toset tostring tonumber
   distinct compact sort reverse slice setunion trimspace chomp jsondecode yamldecode`.split(/\s+/),
);
/** Their other arguments say what to do with the first, and are no part of the result. */
const OF_FIRST = new Set(
  "substr trim trimprefix trimsuffix replace slice parseint bcrypt cidrhost cidrsubnet".split(" "),
);
const OF_LAST = new Set("regex regexall split join indent".split(" "));
const OF_NONE = new Set(
  "length can contains keys fileexists fileset startswith endswith strcontains issensitive range".split(" "),
);

/** Attributes that repeat what a resource is given. */
const ECHOES = new Map([
  ["output", ["input"]],
  ["outputs", ["inputs"]],
  ["rendered", ["template", "vars", "part"]],
]);

/** Past so many steps, whole values are followed in place of their parts, which bounds the work. */
const MOST_EXACT_STEPS = 200_000;
const LONGEST_ROUTE = 12;

function routeOf(steps: readonly Step[]): string[] {
  return steps.map((step) =>
    step.kind === "attribute" ? step.name : step.key.kind === "string" ? step.key.value : ANY,
  );
}

function keyStep(key: Expression | undefined): string {
  return key?.kind === "string" ? key.value : ANY;
}

/** Follows values back, through references, modules, loops and files, to the literals that they are made from. */
export class Flow {
  private readonly sources: Sources;
  private readonly filesReadAt: (call: Range) => readonly string[];
  private readonly listener: FlowListener;
  private readonly followed = new Map<Expression, Set<string>>();
  private readonly fileTrees = new Map<string, Expression | undefined>();
  /** A queue and not recursion, since a chain of locals can be longer than the stack. */
  private readonly pending: (() => void)[] = [];
  private steps = 0;

  constructor(sources: Sources, filesReadAt: (call: Range) => readonly string[], listener: FlowListener) {
    this.sources = sources;
    this.filesReadAt = filesReadAt;
    this.listener = listener;
  }

  follow(expression: Expression, scope: Scope, demand: Demand): void {
    this.ask(expression, [], scope, demand);
    this.finish();
  }

  followVariable(name: string, module: SourceModule, demand: Demand): void {
    this.variable(name, [], module, demand);
    this.finish();
  }

  private finish(): void {
    for (let next = this.pending.pop(); next; next = this.pending.pop()) next();
  }

  private ask(expression: Expression, wanted: Route, scope: Scope, demand: Demand): void {
    const route = ++this.steps > MOST_EXACT_STEPS || wanted.length > LONGEST_ROUTE ? [] : wanted;
    const key = [demand.isGuess, demand.isHunch, demand.isPiece, demand.isElement, demand.hasKeys, ...route].join("\0");
    const followed = this.followed.get(expression) ?? new Set();
    if (followed.has(key) || this.listener.stopsAt?.(expression)) return;
    this.followed.set(expression, followed.add(key));
    this.pending.push(() => this.step(expression, route, scope, demand));
  }

  private step(expression: Expression, route: Route, scope: Scope, demand: Demand): void {
    const ask = (next: Expression, way = route, within = scope): void => this.ask(next, way, within, demand);
    const [first, ...rest] = route;
    const inside = first === undefined ? { ...demand, isElement: true } : demand;
    switch (expression.kind) {
      case "string":
      case "number":
        return this.listener.literal(expression, demand);
      case "wrap":
      case "parentheses":
        return ask(expression.inner);
      case "conditional":
        return [expression.whenTrue, expression.whenFalse].forEach((arm) => ask(arm));
      case "tuple":
        // A name in place of an index is for HCL 1, where a map is a list of one object.
        return expression.items.forEach((item) => this.ask(item, first === ANY ? rest : route, scope, inside));
      case "object":
        for (const [name, value, key] of membersOf(expression)) {
          if (first === undefined && demand.isGuess && describesSecret(name)) continue;
          if (first === undefined || first === ANY || first === name || key.kind !== "string")
            this.ask(value, rest, scope, inside);
          if (first === undefined && demand.hasKeys && key.kind === "string") this.listener.key?.(key, demand);
        }
        return;
      case "for":
        return this.ask(expression.value, expression.group ? [] : rest, scopeOfLoop(expression, scope), inside);
      case "index":
        return ask(expression.collection, [keyStep(expression.key), ...route]);
      case "relative":
        return ask(expression.source, [...routeOf(expression.steps), ...route]);
      case "splat":
        return ask(expression.source, [
          ANY,
          ...(expression.each.kind === "relative" ? routeOf(expression.each.steps) : []),
          ...rest,
        ]);
      case "traversal":
        return this.reference(expression, route, scope, demand);
      case "call":
        return this.call(expression, route, scope, demand);
      default:
        return this.pieces(childrenOf(expression), scope, demand);
    }
  }

  private pieces(parts: readonly Expression[], scope: Scope, demand: Demand): void {
    for (const part of parts) this.ask(part, [], scope, { ...demand, isPiece: true, hasKeys: false });
  }

  private call(call: Call, route: Route, scope: Scope, demand: Demand): void {
    const { name, args } = call;
    const ask = (next: Expression | undefined, way: Route): void => next && this.ask(next, way, scope, demand);
    if (OF_NONE.has(name)) return;
    if (/^(?:file|templatefile)/.test(name)) return this.file(call, route, scope, demand);
    if (name === "lookup") return (ask(args[0], [keyStep(args[1]), ...route]), ask(args[2], route));
    if (name === "element" || name === "one") return ask(args[0], [ANY, ...route]);
    if (name === "values" || name === "zipmap")
      return ask(args.at(-1), route.length > 0 ? [ANY, ...route.slice(1)] : route);
    if (name === "flatten")
      return (ask(args[0], route), ask(args[0], [ANY, ...route]), ask(args[0], [ANY, ANY, ...route]));
    if (/^(?:base64(?:en|de)code|urlencode|lower|upper)$/.test(name)) return ask(args[0], []);
    const given = OF_FIRST.has(name) ? args.slice(0, 1) : OF_LAST.has(name) ? args.slice(-1) : args;
    if (PASSING.has(name)) for (const arg of given) ask(arg, call.expandFinal ? [ANY, ...route] : route);
    else this.pieces(name === "replace" ? [...given, ...args.slice(2)] : given, scope, demand);
  }

  private file(call: Call, route: Route, scope: Scope, demand: Demand): void {
    const [, variables] = call.args;
    if (variables) this.pieces([variables], scope, demand);
    for (const path of this.filesReadAt(call.range)) {
      const text = this.sources.texts.get(path);
      if (!text) continue;
      const key = `${variables ? "template" : "data"} ${path}`;
      if (!this.fileTrees.has(key))
        this.fileTrees.set(key, (variables ? templateTree(text) : this.sources.dataTree(text)) ?? wholeText(text));
      // The names in a template are not the module's, and what they stand for has been followed above.
      this.ask(this.fileTrees.get(key)!, variables ? [] : route, scope, demand);
    }
  }

  private reference({ root, steps }: Traversal, more: Route, scope: Scope, demand: Demand): void {
    const route = [...routeOf(steps), ...more];
    const { module } = scope;
    const bound = scope.bound?.get(root);
    const [name = ANY, ...rest] = route;
    if (bound) {
      const way = bound.route(route);
      if (way) this.ask(bound.of, way, bound.scope, demand);
    } else if (root === "var") this.variable(name, rest, module, demand);
    else if (root === "local")
      for (const value of module.declared(`local.${name}`)) this.ask(value, rest, { module }, demand);
    else if (root === "module") this.outputs(name, rest, module, demand);
    else if (root === "data" || root === "ephemeral")
      this.resource(`${root}.${name}.${rest[0]}`, rest.slice(1), module, demand);
    else this.resource(`${root}.${name}`, rest, module, demand);
  }

  private variable(name: string, route: Route, module: SourceModule, demand: Demand): void {
    for (const declaration of module.declared(`var.${name}`)) {
      for (const value of membersNamed(declaration, "default")) this.ask(value, route, { module }, demand);
      for (const type of membersNamed(declaration, "type")) this.optionalDefaults(type, route, module, demand);
    }
    if (module === this.sources.root && route.length === 0) this.listener.variable?.(name, demand);
    if (module === this.sources.root)
      for (const value of this.sources.given.get(name) ?? []) this.ask(value, route, { module }, demand);
    for (const caller of module.callers) {
      for (const body of caller.module.declared(`module.${caller.call}`))
        for (const value of membersNamed(body, name))
          this.ask(value, route, scopeWithin(body, { module: caller.module }), demand);
    }
  }

  /** The second argument of each `optional()` in a type. */
  private optionalDefaults(type: Expression, route: Route, module: SourceModule, demand: Demand): void {
    if (type.kind === "call") {
      if (type.name === "optional" && type.args[1]) this.ask(type.args[1], route, { module }, demand);
      const isCollection = /^(?:list|set|map)$/.test(type.name);
      if (type.args[0]) this.optionalDefaults(type.args[0], isCollection ? route.slice(1) : route, module, demand);
    }
    for (const [name, inner] of membersOf(type))
      if (route.length === 0 || route[0] === ANY || route[0] === name)
        this.optionalDefaults(inner, route.slice(1), module, demand);
  }

  /** The first step is an instance's key if the call has instances, and else the output. */
  private outputs(call: string, route: Route, module: SourceModule, demand: Demand): void {
    const [name, ...rest] = route.slice(isRepeated(module.declared(`module.${call}`)) ? 1 : 0);
    for (const child of module.children.get(call) ?? []) {
      const isWhole = name === undefined || name === ANY;
      const names = isWhole
        ? [...child.declarations.keys()].filter((key) => key.startsWith("output."))
        : [`output.${name}`];
      for (const value of names
        .flatMap((key) => child.declared(key))
        .flatMap((output) => membersNamed(output, "value")))
        this.ask(value, rest, { module: child }, isWhole ? { ...demand, isPiece: true } : demand);
    }
  }

  private resource(address: string, route: Route, module: SourceModule, demand: Demand): void {
    const bodies = module.declared(address);
    const [name, ...rest] = route.slice(isRepeated(bodies) && route.length > 1 ? 1 : 0);
    if (name === undefined || bodies.length === 0) return;
    this.listener.attribute?.(address, name, demand);
    // An argument of a cloud's resource is in the plan for all to read, and is no secret for being used in one.
    const isStore = /^(?:data\.|terraform_data\.|null_)|_(?:parameter|secret)/.test(address) && name !== "name";
    for (const body of bodies) {
      for (const value of [name, ...(ECHOES.get(name) ?? [])].flatMap((argument) => membersNamed(body, argument)))
        this.ask(
          value,
          rest,
          scopeWithin(body, { module }),
          isStore && name !== "rendered" ? demand : { ...demand, isPiece: true },
        );
    }
  }
}

function isRepeated(bodies: readonly Expression[]): boolean {
  return bodies.some((body) => membersOf(body).some(([name]) => name === "count" || name === "for_each"));
}
