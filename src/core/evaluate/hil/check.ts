import { goQuote, positionAt, type Position } from "../../base/index.ts";
import { referenceName } from "../../config/terraform011/index.ts";
import { findHilFunction, typeName, typeOf, type HilType, type HilValue } from "../../functions/hil/index.ts";
import type { Release } from "../../releases/index.ts";
import {
  childrenOf,
  type Binary,
  type Call,
  type Expression,
  type Index,
  type Traversal,
  type Unquoted,
} from "../../syntax/index.ts";
import { partsOf, type Value } from "../../values/index.ts";
import { converts } from "./convert.ts";
import { Failure } from "./failure.ts";
import { asBinary, isArithmetic, operandType, resultType } from "./operators.ts";

const elementTypes = new WeakMap<Value, readonly HilType[]>();

/** A part of an interpolation that has passed the checks. */
export interface Checked {
  readonly expression: Expression;
  readonly operands: readonly Checked[];
  readonly type: HilType;
  /** The type that its value is converted to, which the part around it sets. */
  wanted?: HilType;
}

/** The checks that run before an interpolation is evaluated, on the types of the values that it reads. */
export class Checker {
  private readonly source: Unquoted;
  private readonly read: (traversal: Traversal) => HilValue;
  private readonly release: Release;

  constructor(source: Unquoted, read: (traversal: Traversal) => HilValue, release: Release) {
    this.source = source;
    this.read = read;
    this.release = release;
  }

  check(root: Expression): Checked {
    this.checkNames(root);
    return this.checked(root);
  }

  private checkNames(expression: Expression): void {
    for (const child of childrenOf(expression)) this.checkNames(child);
    if (expression.kind !== "call") return;
    const { name, args, range, nameRange } = expression;
    const found = findHilFunction(name, this.release);
    const wanted = found?.parameters.length ?? 0;
    if (found && (args.length === wanted || (found.rest && args.length > wanted))) return;
    const { line, column } = this.positionOf(range.start);
    if (found)
      throw new Failure(`${line}:${column}: ${name}: expected ${wanted} arguments, got ${args.length}`, "", range);
    const detail = `Terraform ${this.release.version} has no function "${name}".`;
    throw new Failure(`${line}:${column}: unknown function called: ${name}`, detail, nameRange);
  }

  private positionOf(offset: number): Position {
    return positionAt(this.source.text, Math.max(this.source.offsets.indexOf(offset), 0));
  }

  private fail(expression: Expression, message: string, detail = ""): never {
    const { line, column } = this.positionOf(
      (expression.kind === "index" ? expression.bracketRange : expression.range).start,
    );
    throw new Failure(`At column ${column}, line ${line}: ${message}`, detail, expression.range);
  }

  private checked(written: Expression): Checked {
    const expression = written.kind === "unary" ? asBinary(written) : written;
    const operands = childrenOf(expression).map((operand) => this.checked(operand));
    return { expression, operands, type: this.typeOf(expression, operands), wanted: undefined };
  }

  private typeOf(expression: Expression, operands: readonly Checked[]): HilType {
    switch (expression.kind) {
      case "number":
        return expression.text.includes(".") ? "float" : "int";
      case "bool":
        return "bool";
      case "traversal":
        return typeOf(this.read(expression));
      case "parentheses":
        return operands[0]!.type;
      case "wrap":
      case "template":
        return this.output(expression, operands);
      case "binary":
        return this.binary(expression, operands);
      case "conditional":
        return this.conditional(expression, operands);
      case "index":
        return this.index(expression, operands);
      case "call":
        return this.call(expression, operands);
      default:
        return "string";
    }
  }

  private output(expression: Expression, operands: readonly Checked[]): HilType {
    const types = operands.map(({ type }) => type);
    if (types.includes("unknown")) return "unknown";
    const at = types.findIndex((type) => !converts(type, "string"));
    if (at === -1) convert(operands, "string");
    if (at === -1 || types.length === 1) return types[at] ?? "string";
    const message = `output of an HIL expression must be a string, or a single list (argument ${at + 1} is ${typeName(types[at]!)})`;
    return this.fail(expression, message, "A list or a map cannot stand inside text. Use join() or formatlist().");
  }

  private binary(expression: Binary, operands: readonly Checked[]): HilType {
    const { operator } = expression;
    const types = [operands[0]!.type, operands[1]!.type] as const;
    if (types.includes("unknown")) return "unknown";
    const isLogical = operator === "&&" || operator === "||";
    if (!isLogical && !isArithmetic(operator) && !converts(types[0], "string")) {
      this.fail(expression, "comparison operators apply only to bool, float, int, and string");
    }
    const wanted = operandType(operator, ...types);
    const at = types.findIndex((type) => !converts(type, wanted));
    const found = types[at] && typeName(types[at]);
    if (found && isLogical) this.fail(expression, `logical operators require boolean operands, not ${found}`);
    if (found) this.fail(expression, `operand ${at + 1} should be ${typeName(wanted)}, got ${found}`);
    if (operator === "%" && wanted === "float") this.fail(expression, "modulo cannot be used with floats");
    convert(operands, wanted);
    return isArithmetic(operator) ? wanted : "bool";
  }

  private conditional(expression: Expression, operands: readonly Checked[]): HilType {
    const [condition, whenTrue, whenFalse] = operands.map(({ type }) => type) as [HilType, HilType, HilType];
    if (condition === "unknown") return "unknown";
    if (!converts(condition, "bool")) this.fail(expression, `condition must be type bool, not type ${condition}`);
    const type = resultType(whenTrue, whenFalse);
    if ([whenTrue, whenFalse].some((own) => own !== "unknown" && !converts(own, type))) {
      this.fail(expression, `true and false expression types must match; have type ${whenTrue} and type ${whenFalse}`);
    }
    operands[0]!.wanted = "bool";
    if (whenTrue !== "unknown" && whenFalse !== "unknown") convert(operands.slice(1), type);
    if (whenTrue !== "list" && whenTrue !== "map") return type;
    const detail =
      "Before Terraform 0.12 a conditional can choose only a single value. For lists, join them first and split the result.";
    return this.fail(expression, `conditional operator cannot be used with ${whenTrue} values`, detail);
  }

  private index(expression: Index, operands: readonly Checked[]): HilType {
    const [type, key] = [operands[0]!.type, operands[1]!.type];
    if (type === "unknown" || key === "unknown") return "unknown";
    if (type !== "list" && type !== "map")
      this.fail(expression, `invalid index operation into non-indexable type: ${typeName(type)}`);
    if (!converts(key, type === "list" ? "int" : "string")) {
      this.fail(expression, `key of an index must be ${type === "list" ? "an int" : "a string"}, was ${typeName(key)}`);
    }
    operands[1]!.wanted = type === "list" ? "int" : "string";
    const target = expression.collection as Traversal;
    const name = `${type} ${goQuote(referenceName(target))}`;
    const types = typesIn(this.read(target) as Value);
    if (types.length === 0) this.fail(expression, `${name} does not have any elements so cannot determine type.`);
    const [first = "unknown", other] = types.filter((own) => own !== "unknown");
    if (other)
      this.fail(
        expression,
        `${name} does not have homogenous types. found ${typeName(first)} and then ${typeName(other)}`,
      );
    return first;
  }

  private call(expression: Call, operands: readonly Checked[]): HilType {
    const { parameters, rest, returns } = findHilFunction(expression.name, this.release)!;
    for (const [at, { type }] of operands.entries()) {
      const wanted = parameters[at] ?? rest!;
      if (wanted === "any") continue;
      if (type === "unknown") return "unknown";
      // Terraform counts the fixed arguments from 1, and the further ones from 0.
      const position = at < parameters.length ? at + 1 : at;
      if (!converts(type, wanted))
        this.fail(expression, `${expression.name}: argument ${position} should be type ${wanted}, got type ${type}`);
      operands[at]!.wanted = wanted;
    }
    return returns;
  }
}

function convert(operands: readonly Checked[], type: HilType): void {
  for (const operand of operands) operand.wanted = type;
}

/** Each once, in order. */
function typesIn(collection: Value): readonly HilType[] {
  let types = elementTypes.get(collection);
  if (!types) elementTypes.set(collection, (types = [...new Set([...partsOf(collection)].map(typeOf))]));
  return types;
}
