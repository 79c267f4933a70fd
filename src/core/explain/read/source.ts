import { positionAt, textAt, type Range } from "../../base/index.ts";
import {
  treesIn,
  type Module,
  type ModuleCall,
  type ModuleTree,
  type Output,
  type Resource,
  type Variable,
} from "../../config/index.ts";
import { childrenOf, visitBody, visitExpression, type Expression, type Traversal } from "../../syntax/index.ts";
import type { History } from "../history.ts";
import { placeOf } from "./address.ts";

export function within(inner: Range | undefined, outer: Range | undefined): boolean {
  return !!inner && inner.file === outer?.file && outer.start <= inner.start && inner.end <= outer.end;
}

export function rangeKey({ file, start, end }: Range): string {
  return `${start}-${end} ${file}`;
}

/** What an expression comes down to without its parentheses or its `"${ }"`. */
export function bare(expression: Expression): Expression {
  return expression.kind === "wrap" || expression.kind === "parentheses" ? bare(expression.inner) : expression;
}

/** Visits every expression that a module's values come from. */
export function visitModule(module: Module, visit: (expression: Expression) => void): void {
  const all = (expression: Expression | undefined): void => expression && visitExpression(expression, visit);
  for (const variable of module.variables.values()) all(variable.default);
  for (const { value } of [...module.locals.values(), ...module.outputs.values()]) all(value);
  for (const { count, forEach, body } of [...module.resources.values(), ...module.calls.values()]) {
    all(count);
    all(forEach);
    visitBody(body, visit);
  }
}

/** Looks up what is written. All of it is absent for a Pulumi program, except its text. */
export class Source {
  private readonly history: History;
  private index?: { readonly byRange: Map<string, Expression>; readonly parents: Map<Expression, Expression> };

  constructor(history: History) {
    this.history = history;
  }

  text(range: Range | undefined): string {
    return range ? textAt(this.history.files, range) : "";
  }

  /** The module in which an address lies. */
  module(address: string): Module | undefined {
    const { configuration } = this.history;
    const { modules } = placeOf(address);
    return modules.reduce<ModuleTree | undefined>((tree, name) => tree?.children.get(name), configuration?.root)
      ?.module;
  }

  resource(address: string): Resource | undefined {
    return this.module(address)?.resources.get(placeOf(address).local);
  }

  variable(address: string): Variable | undefined {
    const { local } = placeOf(address);
    return local.startsWith("var.") ? this.module(address)?.variables.get(local.slice("var.".length)) : undefined;
  }

  output(address: string): Output | undefined {
    const { local } = placeOf(address);
    return local.startsWith("output.") ? this.module(address)?.outputs.get(local.slice("output.".length)) : undefined;
  }

  call(address: string): ModuleCall | undefined {
    const { local } = placeOf(address);
    return local.startsWith("module.") ? this.module(address)?.calls.get(local.slice("module.".length)) : undefined;
  }

  /** `main.tf, line 3`. */
  place({ file, start }: Range): string {
    return `${file}, line ${positionAt(this.history.files.get(file) ?? "", start).line}`;
  }

  /** Only an expression in native syntax: a JSON file takes no edits of ours. */
  expression(range: Range | undefined): Expression | undefined {
    return range && !range.file.endsWith(".json") ? this.indexed().byRange.get(rangeKey(range)) : undefined;
  }

  parent(expression: Expression | undefined): Expression | undefined {
    return expression && this.indexed().parents.get(expression);
  }

  /** The reference that has an index at this range. */
  traversalWith(step: Range): Traversal | undefined {
    const found = this.indexed().byRange.get(`step ${rangeKey(step)}`);
    return found?.kind === "traversal" ? found : undefined;
  }

  private indexed(): NonNullable<Source["index"]> {
    if (this.index) return this.index;
    const { byRange, parents } = (this.index = { byRange: new Map(), parents: new Map() });
    const note = (expression: Expression): void => {
      byRange.set(rangeKey(expression.range), expression);
      const steps = expression.kind === "traversal" ? expression.steps : [];
      for (const step of steps) if (step.kind === "index") byRange.set(`step ${rangeKey(step.range)}`, expression);
      for (const child of childrenOf(expression)) parents.set(child, expression);
    };
    const { configuration } = this.history;
    if (configuration) {
      for (const module of new Set([...treesIn(configuration.root)].map((tree) => tree.module)))
        visitModule(module, note);
      for (const { value } of configuration.variableValues.values()) visitExpression(value, note);
    }
    return this.index;
  }
}
