import { checkLimit, goQuote, type Path, type Range, type Work } from "../../base/index.ts";
import { referenceName } from "../../config/terraform011/index.ts";
import { asValue, findHilFunction, Refusal, text, typeOf, type HilValue } from "../../functions/hil/index.ts";
import type { Call, Expression, Index, Traversal } from "../../syntax/index.ts";
import {
  annotateParts,
  boolValue,
  deepMarks,
  isWhollyKnown,
  joinMarks,
  partAt,
  summaryOf,
  withOrigin,
  type BoolValue,
  type Mark,
  type StringValue,
  type Value,
} from "../../values/index.ts";
import type { ExpressionEvent } from "../expression/events.ts";
import type { Checked } from "./check.ts";
import { convertTo } from "./convert.ts";
import { Failure } from "./failure.ts";
import { operate } from "./operators.ts";
import type { HilScope } from "./scope.ts";

/** These take no longer for a large argument than for a small one. */
const CONSTANT_TIME = new Set(["element", "lookup", "length"]);

/** Evaluates one interpolation that has been checked. */
export class Evaluator {
  /** Those that functions have added. */
  marks: readonly Mark[] | undefined;
  private readonly read: (traversal: Traversal) => HilValue;
  private readonly scope: HilScope;
  private readonly work: Work<ExpressionEvent>;

  constructor(read: (traversal: Traversal) => HilValue, scope: HilScope, work: Work<ExpressionEvent>) {
    this.read = read;
    this.scope = scope;
    this.work = work;
  }

  /**
   * Undefined once an unknown is met. Every operand is evaluated, so an error or an unknown counts even in the result
   * that a conditional does not choose.
   */
  known({ expression, operands, wanted }: Checked): HilValue | undefined {
    const { work } = this;
    work.budget.spend(1);
    const values: HilValue[] = [];
    for (const operand of operands) {
      const value = this.known(operand);
      if (value === undefined) return undefined;
      values.push(value);
    }
    const result = this.resultOf(expression, values);
    if (result === undefined) return undefined;
    if (operands.length > 0 || expression.kind === "traversal") {
      work.trace?.({ kind: "evaluated", range: expression.range, value: asValue(result) }, work.site);
    }
    if (typeOf(result) === "unknown") return undefined;
    return wanted ? convertTo(result, wanted) : result;
  }

  private resultOf(expression: Expression, operands: readonly HilValue[]): HilValue | undefined {
    const [first, second, third] = operands;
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
        return first;
      case "binary":
        return operate(expression.operator, first!, second!);
      case "conditional":
        return (first as BoolValue).value ? second : third;
      case "index":
        return elementOf(expression, first as Value, second!);
      case "call":
        return this.call(expression, operands);
      default:
        return this.output(expression, operands);
    }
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

  private output(expression: Expression, values: readonly HilValue[]): Value {
    if (values.length === 1) return this.made(values[0] as Value, expression.range);
    const texts = values.map((value) => (value as StringValue).value);
    const size = texts.reduce((sum, part) => sum + part.length, 0);
    checkLimit("stringSize", size);
    this.work.budget.spend(size >> 6);
    return this.made(text(texts.join("")), expression.range);
  }

  private call({ name, range }: Call, args: readonly HilValue[]): HilValue | undefined {
    const { work, scope } = this;
    const given = args.map(asValue);
    if (!given.every(isWhollyKnown)) return undefined;
    if (!CONSTANT_TIME.has(name)) for (const value of given) work.budget.spend(summaryOf(value).size);
    try {
      const origin = { source: "configuration", range, instance: scope.instance } as const;
      const returned = findHilFunction(name, scope.host.release)!.call(args, { host: scope.host, work, origin });
      const result = typeof returned === "object" ? this.made(returned, range) : returned;
      this.marks = joinMarks(this.marks, deepMarks(asValue(result)));
      work.trace?.({ kind: "called", range, name, args: given, result: asValue(result) }, work.site);
      return result;
    } catch (thrown) {
      if (!(thrown instanceof Refusal)) throw thrown;
      throw Object.assign(new Failure(`${name}: ${thrown.message}`, "", range), { unsupported: thrown.unsupported });
    }
  }
}

function elementOf({ collection: target, range }: Index, collection: Value, key: HilValue): Value {
  const fail = (message: string): never => {
    throw new Failure(message, "", range);
  };
  const name = referenceName(target as Traversal);
  if (collection.kind === "tuple") {
    const { items } = collection;
    return items[Number(key)] ?? fail(`index ${key as bigint} out of range for list ${name} (max ${items.length})`);
  }
  const { value } = key as StringValue;
  return partAt(collection, value) ?? fail(`key ${goQuote(value)} does not exist in map ${name}`);
}
