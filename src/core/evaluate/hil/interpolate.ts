import { checkLimit, goQuote, type Path, type Range, type Work } from "../../base/index.ts";
import { referenceName } from "../../config/hil/index.ts";
import { asValue, findHilFunction, Refusal, text, typeOf, type HilValue } from "../../functions/hil/index.ts";
import type { Host } from "../../functions/index.ts";
import type { Release } from "../../releases/index.ts";
import { childrenOf, traversalsIn } from "../../syntax/index.ts";
import type { Binary, Call, Conditional, Expression, Index, Traversal, Unquoted } from "../../syntax/index.ts";
import {
  annotateParts,
  boolValue,
  joinMarks,
  listType,
  STRING,
  unknownValue,
  withMarks,
  withOrigin,
} from "../../values/index.ts";
import type { Cause, Mark, StringValue, UnknownValue, Value } from "../../values/index.ts";
import type { ExpressionEvent } from "../expression/events.ts";
import { Checker } from "./check.ts";
import { convertTo } from "./convert.ts";
import { Failure } from "./failure.ts";
import { asBinary, operandType, operate, resultType } from "./operators.ts";
import { summaryOf } from "./summary.ts";

export interface HilScope {
  readonly host: Host;
  /** The full address of what is being evaluated, for origins. */
  readonly instance: string;
  /** It may throw a `Failure`. */
  read(traversal: Traversal): Reading;
}

/** What a reference gives, and the address that an unknown's cause names. */
export interface Reading {
  readonly value: HilValue;
  readonly address: string;
}

/**
 * One string with its interpolations. It gives a string, a list, a map, or one unknown with no trace of what it would
 * have been: evaluation stops at the first unknown, and a result with an unknown anywhere in it is unknown as a whole.
 */
export function interpolate(root: Expression, source: Unquoted, scope: HilScope, work: Work<ExpressionEvent>): Value {
  const { release } = scope.host;
  const readings = new Map(traversalsIn(root).map((traversal) => [traversal, scope.read(traversal)]));
  const read = (traversal: Traversal): HilValue => {
    const { value } = readings.get(traversal)!;
    return summaryOf(value).unknown && !release.does("partlyUnknownVariables") ? UNKNOWN : value;
  };
  const evaluator = new Evaluator(read, scope, work);
  const marksSoFar = (): readonly Mark[] | undefined =>
    [...readings.values()].reduce((all, { value }) => joinMarks(all, summaryOf(value).marks), evaluator.marks);
  let result: Value | undefined;
  try {
    new Checker(source, read, release).check(root);
    result = evaluator.known(root) as Value | undefined;
  } catch (thrown) {
    if (!(thrown instanceof Failure || thrown instanceof Refusal)) throw thrown;
    const { detail = "", range = root.range, unsupported } = thrown as Partial<Failure>;
    throw Object.assign(new Failure(`${thrown.message} in:\n\n${source.text}`, detail, range), {
      marks: marksSoFar(),
      unsupported,
    });
  }
  const origin = { source: "configuration", range: root.range, instance: scope.instance } as const;
  if (result && !summaryOf(result).unknown)
    return marked(result.origin ? result : withOrigin(result, origin), marksSoFar());
  const unknown = { ...collapsed(root, readings, release), origin, marks: marksSoFar() };
  work.trace?.({ kind: "evaluated", range: root.range, value: unknown }, work.site);
  return unknown;
}

/** Terraform keeps nothing of an unknown. This keeps its cause, and whether it should have been a list, to explain it. */
function collapsed(root: Expression, readings: ReadonlyMap<Traversal, Reading>, release: Release): UnknownValue {
  const from = [...readings].flatMap(([{ range }, { value, address }]): Cause[] => {
    const { unknown, causes } = summaryOf(value);
    return unknown ? [{ reason: "reference", address, range, from: causes }] : [];
  });
  const inner = root.kind === "wrap" ? root.inner : root;
  const passed = inner.kind === "traversal" ? asValue(readings.get(inner)!.value).type.kind : undefined;
  const returned = inner.kind === "call" ? findHilFunction(inner.name, release)?.returns : undefined;
  const type = passed === "list" || passed === "tuple" || returned === "list" ? listType(STRING) : STRING;
  return unknownValue(type, passed ? from[0] : { reason: "derived", range: root.range, from });
}

const UNKNOWN = unknownValue(STRING);

/** Marks go on every part, since brackets and providers take lists apart. */
function marked(value: Value, marks: readonly Mark[] | undefined): Value {
  return marks ? annotateParts(withMarks(value, marks), (part) => marked(part, marks)) : value;
}

class Evaluator {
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

  /** Undefined once an unknown is met. */
  known(expression: Expression): HilValue | undefined {
    const { work } = this;
    work.budget.spend(1);
    const value = this.evaluate(expression);
    if (value === undefined) return undefined;
    if (childrenOf(expression).length > 0 || expression.kind === "traversal") {
      work.trace?.({ kind: "evaluated", range: expression.range, value: asValue(value) }, work.site);
    }
    return typeOf(value) === "unknown" ? undefined : value;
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

  /** Each part is converted before the next is looked at, where its type is settled beforehand. */
  private all(
    parts: readonly Expression[],
    convert: (value: HilValue, at: number) => HilValue = (value) => value,
  ): HilValue[] | undefined {
    const values: HilValue[] = [];
    for (const part of parts) {
      const value = this.known(part);
      if (value === undefined) return undefined;
      values.push(convert(value, values.length));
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
    const [only] = values;
    if (values.length === 1 && typeof only === "object" && only.kind !== "bool") return only;
    const texts = values.map((value) => (convertTo(value, "string") as StringValue).value);
    const size = texts.reduce((sum, part) => sum + part.length, 0);
    checkLimit("stringSize", size);
    this.work.budget.spend(size >> 6);
    return this.made(text(texts.join("")), expression.range);
  }

  private binary({ operator, left, right }: Binary): HilValue | undefined {
    const [a, b] = this.all([left, right]) ?? [];
    if (a === undefined || b === undefined) return undefined;
    const type = operandType(operator, typeOf(a), typeOf(b));
    return operate(operator, convertTo(a, type), convertTo(b, type));
  }

  /** Both results are always evaluated, so an error or an unknown in the one that is not chosen still counts. */
  private conditional(expression: Conditional): HilValue | undefined {
    const values = this.all(childrenOf(expression), (value, at) => (at === 0 ? convertTo(value, "bool") : value));
    if (!values) return undefined;
    const [condition, ...results] = values as [Value, HilValue, HilValue];
    const type = resultType(typeOf(results[0]), typeOf(results[1]));
    return results.map((result) => convertTo(result, type))[condition.kind === "bool" && condition.value ? 0 : 1];
  }

  private index(expression: Index): HilValue | undefined {
    const [collection, key] = this.all([expression.collection, expression.key]) ?? [];
    if (typeof collection !== "object" || key === undefined) return undefined;
    const name = referenceName(expression.collection as Traversal);
    if (collection.kind === "tuple") {
      const position = convertTo(key, "int") as bigint;
      const message = `index ${position} out of range for list ${name} (max ${collection.items.length})`;
      return collection.items[Number(position)] ?? fail(message, expression);
    }
    const { value } = convertTo(key, "string") as StringValue;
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
    const args = this.all(expression.args, (value, at) => {
      const type = callee.parameters[at] ?? callee.rest!;
      return type === "any" ? value : convertTo(value, type);
    });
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
