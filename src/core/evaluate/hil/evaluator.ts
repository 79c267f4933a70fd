import { checkLimit, goQuote, type Path, type Range, type Work } from "../../base/index.ts";
import { referenceName } from "../../config/hil/index.ts";
import {
  asValue,
  findHilFunction,
  Refusal,
  text,
  typeOf,
  type HilType,
  type HilValue,
} from "../../functions/hil/index.ts";
import {
  childrenOf,
  type Binary,
  type Call,
  type Conditional,
  type Expression,
  type Index,
  type Traversal,
} from "../../syntax/index.ts";
import {
  annotateParts,
  boolValue,
  joinMarks,
  withOrigin,
  type Mark,
  type StringValue,
  type Value,
} from "../../values/index.ts";
import type { ExpressionEvent } from "../expression/events.ts";
import { convertTo } from "./convert.ts";
import { Failure } from "./failure.ts";
import { asBinary, operate } from "./operators.ts";
import type { HilScope } from "./scope.ts";
import { summaryOf } from "./summary.ts";

/** Evaluates one interpolation that has been checked. */
export class Evaluator {
  /** Those that functions have added. */
  marks: readonly Mark[] | undefined;
  private readonly read: (traversal: Traversal) => HilValue;
  private readonly conversions: ReadonlyMap<Expression, HilType>;
  private readonly scope: HilScope;
  private readonly work: Work<ExpressionEvent>;

  constructor(
    read: (traversal: Traversal) => HilValue,
    conversions: ReadonlyMap<Expression, HilType>,
    scope: HilScope,
    work: Work<ExpressionEvent>,
  ) {
    this.read = read;
    this.conversions = conversions;
    this.scope = scope;
    this.work = work;
  }

  /** Undefined once an unknown is met. */
  known(expression: Expression): HilValue | undefined {
    const { work } = this;
    work.budget.spend(1);
    const value = this.evaluate(expression);
    if (value === undefined) return undefined;
    if (childrenOf(expression).length > 0 || expression.kind === "traversal") {
      work.trace?.({ kind: "evaluated", range: expression.range, value: asValue(value) }, work.site);
    }
    const type = typeOf(value);
    return type === "unknown" ? undefined : convertTo(value, this.conversions.get(expression) ?? type);
  }

  private evaluate(expression: Expression): HilValue | undefined {
    switch (expression.kind) {
      case "string":
        return this.made(text(expression.value), expression.range);
      case "number":
        return expression.text.includes(".") ? Number(expression.text) : BigInt(expression.text);
      case "bool":
        return boolValue(expression.value);
      case "traversal":
        return this.read(expression);
      case "parentheses":
        return this.known(expression.inner);
      case "unary":
        return this.binary(asBinary(expression));
      case "binary":
        return this.binary(expression);
      case "conditional":
        return this.conditional(expression);
      case "index":
        return this.index(expression);
      case "call":
        return this.call(expression);
      default:
        return this.output(expression);
    }
  }

  private all(parts: readonly Expression[]): HilValue[] | undefined {
    const values: HilValue[] = [];
    for (const part of parts) {
      const value = this.known(part);
      if (value === undefined) return undefined;
      values.push(value);
    }
    return values;
  }

  private made(value: Value, range: Range, path: Path = []): Value {
    if (value.origin) return value;
    const origin = {
      source: "configuration",
      range,
      instance: this.scope.instance,
      path: path.length > 0 ? path : undefined,
    } as const;
    return annotateParts(withOrigin(value, origin), (part, step) => this.made(part, range, [...path, step]));
  }

  private output(expression: Expression): HilValue | undefined {
    const values = this.all(childrenOf(expression));
    if (!values) return undefined;
    if (values.length === 1) return this.made(values[0] as Value, expression.range);
    const texts = values.map((value) => (value as StringValue).value);
    const size = texts.reduce((sum, part) => sum + part.length, 0);
    checkLimit("stringSize", size);
    this.work.budget.spend(size >> 6);
    return this.made(text(texts.join("")), expression.range);
  }

  private binary({ operator, left, right }: Binary): HilValue | undefined {
    const [a, b] = this.all([left, right]) ?? [];
    return a === undefined || b === undefined ? undefined : operate(operator, a, b);
  }

  /** Both results are always evaluated, so an error or an unknown in the one that is not chosen still counts. */
  private conditional(expression: Conditional): HilValue | undefined {
    const [condition, whenTrue, whenFalse] = this.all(childrenOf(expression)) ?? [];
    return typeof condition === "object" && condition.kind === "bool" && condition.value ? whenTrue : whenFalse;
  }

  private index(expression: Index): HilValue | undefined {
    const [collection, key] = this.all([expression.collection, expression.key]) ?? [];
    if (typeof collection !== "object" || key === undefined) return undefined;
    const name = referenceName(expression.collection as Traversal);
    if (collection.kind === "tuple") {
      const position = key as bigint;
      const message = `index ${position} out of range for list ${name} (max ${collection.items.length})`;
      return collection.items[Number(position)] ?? fail(message, expression);
    }
    const { value } = key as StringValue;
    const entry = collection.kind === "object" ? collection.entries.get(value) : undefined;
    return entry ?? fail(`key ${goQuote(value)} does not exist in map ${name}`, expression);
  }

  private call(expression: Call): HilValue | undefined {
    const { name, range } = expression;
    const {
      work,
      scope: { host },
    } = this;
    const callee = findHilFunction(name, host.release)!;
    const args = this.all(expression.args);
    if (!args || args.some((value) => summaryOf(value).unknown)) return undefined;
    if (name !== "element" && name !== "lookup" && name !== "length") {
      for (const value of args) work.budget.spend(summaryOf(value).size);
    }
    try {
      const returned = callee.call(args, {
        host,
        work,
        origin: { source: "configuration", range, instance: this.scope.instance },
      });
      const result = typeof returned === "object" ? this.made(returned, range) : returned;
      this.marks = joinMarks(this.marks, summaryOf(result).marks);
      work.trace?.({ kind: "called", range, name, args: args.map(asValue), result: asValue(result) }, work.site);
      return result;
    } catch (thrown) {
      if (!(thrown instanceof Refusal)) throw thrown;
      throw Object.assign(new Failure(`${name}: ${thrown.message}`, "", range), { unsupported: thrown.unsupported });
    }
  }
}

function fail(message: string, { range }: Expression): never {
  throw new Failure(message, "", range);
}
