import { goQuote, positionAt } from "../../base/index.ts";
import { referenceName } from "../../config/hil/index.ts";
import { findHilFunction, typeName, typeOf, type HilType, type HilValue } from "../../functions/hil/index.ts";
import type { Release } from "../../releases/index.ts";
import {
  childrenOf,
  type Binary,
  type Call,
  type Conditional,
  type Expression,
  type Index,
} from "../../syntax/index.ts";
import type { Traversal, Unquoted } from "../../syntax/index.ts";
import { partsOf, type Value } from "../../values/index.ts";
import { converts } from "./convert.ts";
import { Failure } from "./failure.ts";
import { asBinary, isArithmetic, operandType, resultType } from "./operators.ts";

const elementTypes = new WeakMap<Value, readonly HilType[]>();

/** The checks that run before an interpolation is evaluated, on the types of the values that it reads. */
export class Checker {
  /** The type that each part's value is to be converted to. */
  readonly conversions = new Map<Expression, HilType>();
  private readonly source: Unquoted;
  private readonly read: (traversal: Traversal) => HilValue;
  private readonly release: Release;

  constructor(source: Unquoted, read: (traversal: Traversal) => HilValue, release: Release) {
    this.source = source;
    this.read = read;
    this.release = release;
  }

  check(root: Expression): void {
    this.checkNames(root);
    this.typeOf(root);
  }

  private checkNames(expression: Expression): void {
    for (const child of childrenOf(expression)) this.checkNames(child);
    if (expression.kind !== "call") return;
    const { name, args, range } = expression;
    const { line, column } = this.positionOf(range.start);
    const found = findHilFunction(name, this.release);
    const detail = `Terraform ${this.release.version} has no function "${name}".`;
    if (!found) throw new Failure(`${line}:${column}: unknown function called: ${name}`, detail, expression.nameRange);
    const wanted = found.parameters.length;
    if (args.length === wanted || (found.rest && args.length > wanted)) return;
    throw new Failure(`${line}:${column}: ${name}: expected ${wanted} arguments, got ${args.length}`, "", range);
  }

  private positionOf(offset: number): { line: number; column: number } {
    return positionAt(this.source.text, Math.max(this.source.offsets.indexOf(offset), 0));
  }

  private fail(expression: Expression, message: string, detail = ""): never {
    const { line, column } = this.positionOf(
      (expression.kind === "index" ? expression.bracketRange : expression.range).start,
    );
    throw new Failure(`At column ${column}, line ${line}: ${message}`, detail, expression.range);
  }

  private typeOf(expression: Expression): HilType {
    switch (expression.kind) {
      case "number":
        return expression.text.includes(".") ? "float" : "int";
      case "bool":
        return "bool";
      case "traversal":
        return typeOf(this.read(expression));
      case "parentheses":
        return this.typeOf(expression.inner);
      case "wrap":
      case "template":
        return this.output(expression);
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
        return "string";
    }
  }

  private convert(parts: readonly Expression[], type: HilType): void {
    for (const part of parts) this.conversions.set(part, type);
  }

  private output(expression: Expression): HilType {
    const types = childrenOf(expression).map((part) => this.typeOf(part));
    if (types.includes("unknown")) return "unknown";
    const at = types.findIndex((type) => !converts(type, "string"));
    if (at === -1) this.convert(childrenOf(expression), "string");
    if (at === -1 || types.length === 1) return types[at] ?? "string";
    const message = `output of an HIL expression must be a string, or a single list (argument ${at + 1} is ${typeName(types[at]!)})`;
    return this.fail(expression, message, "A list or a map cannot stand inside text. Use join() or formatlist().");
  }

  private binary(expression: Binary): HilType {
    const { operator } = expression;
    const types = [this.typeOf(expression.left), this.typeOf(expression.right)] as const;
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
    this.convert(childrenOf(expression), wanted);
    return isArithmetic(operator) ? wanted : "bool";
  }

  private conditional(expression: Conditional): HilType {
    const [condition, whenTrue, whenFalse] = childrenOf(expression).map((part) => this.typeOf(part)) as [
      HilType,
      HilType,
      HilType,
    ];
    if (condition === "unknown") return "unknown";
    if (!converts(condition, "bool")) this.fail(expression, `condition must be type bool, not type ${condition}`);
    const type = resultType(whenTrue, whenFalse);
    if ([whenTrue, whenFalse].some((own) => own !== "unknown" && !converts(own, type))) {
      this.fail(expression, `true and false expression types must match; have type ${whenTrue} and type ${whenFalse}`);
    }
    this.convert([expression.condition], "bool");
    if (whenTrue !== "unknown" && whenFalse !== "unknown")
      this.convert([expression.whenTrue, expression.whenFalse], type);
    if (whenTrue !== "list" && whenTrue !== "map") return type;
    const detail =
      "Before Terraform 0.12 a conditional can choose only a single value. For lists, join them first and split the result.";
    return this.fail(expression, `conditional operator cannot be used with ${whenTrue} values`, detail);
  }

  private index(expression: Index): HilType {
    const [type, key] = [this.typeOf(expression.collection), this.typeOf(expression.key)];
    if (type === "unknown" || key === "unknown") return "unknown";
    if (type !== "list" && type !== "map")
      this.fail(expression, `invalid index operation into non-indexable type: ${typeName(type)}`);
    if (!converts(key, type === "list" ? "int" : "string")) {
      this.fail(expression, `key of an index must be ${type === "list" ? "an int" : "a string"}, was ${typeName(key)}`);
    }
    this.convert([expression.key], type === "list" ? "int" : "string");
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

  private call(expression: Call): HilType {
    const { parameters, rest, returns } = findHilFunction(expression.name, this.release)!;
    for (const [at, type] of expression.args.map((argument) => this.typeOf(argument)).entries()) {
      const wanted = parameters[at] ?? rest!;
      if (wanted === "any") continue;
      if (type === "unknown") return "unknown";
      // Terraform counts the fixed arguments from 1, and the further ones from 0.
      const position = at < parameters.length ? at + 1 : at;
      if (!converts(type, wanted))
        this.fail(expression, `${expression.name}: argument ${position} should be type ${wanted}, got type ${type}`);
      this.convert([expression.args[at]!], wanted);
    }
    return returns;
  }
}

/** Each once, in order. */
function typesIn(collection: Value): readonly HilType[] {
  let types = elementTypes.get(collection);
  if (!types) elementTypes.set(collection, (types = [...new Set([...partsOf(collection)].map(typeOf))]));
  return types;
}
