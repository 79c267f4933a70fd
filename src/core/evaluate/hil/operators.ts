import { Refusal, type HilType, type HilValue } from "../../functions/hil/index.ts";
import type { Binary, BinaryOperator, Unary } from "../../syntax/index.ts";
import { boolValue } from "../../values/index.ts";

const ARITHMETIC = new Set(["+", "-", "*", "/", "%"]);

/** `-x` is `0 - x`, and `!x` is `false == x`. */
export function asBinary({ operator, operand: right, range }: Unary): Binary {
  return operator === "-"
    ? { kind: "binary", operator, left: { kind: "number", text: "0", range }, right, range }
    : { kind: "binary", operator: "==", left: { kind: "bool", value: false, range }, right, range };
}

/** What both operands are converted to. Equality goes by the left one, and strings count as ints. */
export function operandType(operator: BinaryOperator, left: HilType, right: HilType): HilType {
  if (operator === "&&" || operator === "||") return "bool";
  if (operator === "==" || operator === "!=") return left;
  return left === "float" || right === "float" ? "float" : "int";
}

export function isArithmetic(operator: BinaryOperator): boolean {
  return ARITHMETIC.has(operator);
}

/** What a conditional converts both results to: a string gives way to any other type. */
export function resultType(whenTrue: HilType, whenFalse: HilType): HilType {
  if (whenTrue === "unknown" || whenFalse === "unknown") return whenTrue === "unknown" ? whenFalse : whenTrue;
  return whenTrue === "string" ? whenFalse : whenTrue;
}

/** The operands already have their `operandType`. */
export function operate(operator: BinaryOperator, left: HilValue, right: HilValue): HilValue {
  const [a, b] = [left, right].map((operand) =>
    typeof operand === "object" && "value" in operand ? operand.value : operand,
  );
  if (operator === "==" || operator === "!=") return boolValue((a === b) === (operator === "=="));
  if (typeof a === "boolean") return boolValue(operator === "&&" ? a && b === true : a || b === true);
  if (typeof a === "number") return calculate(operator, a, b as number);
  if (b === 0n && (operator === "/" || operator === "%")) throw new Refusal("__builtin_IntMath: divide by zero");
  const result = calculate(operator, a as bigint, b as bigint);
  return typeof result === "bigint" ? BigInt.asIntN(64, result) : result;
}

function calculate<Kind extends number | bigint>(operator: BinaryOperator, left: Kind, right: Kind): HilValue {
  // Each of these operators takes two bigints just as it takes two numbers, which the type checker cannot express.
  const [a, b] = [left as number, right as number];
  if (operator === "+") return a + b;
  if (operator === "-") return a - b;
  if (operator === "*") return a * b;
  if (operator === "/") return a / b;
  if (operator === "%") return a % b;
  return boolValue(operator === "<" ? a < b : operator === "<=" ? a <= b : operator === ">" ? a > b : a >= b);
}
