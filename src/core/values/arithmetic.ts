import { checkLimit, type Budget } from "../base/index.ts";
import {
  asBigFloat,
  bitLength,
  FULL_PRECISION,
  isInfinite,
  ratio,
  rounded,
  signOf,
  truncateToBigInt,
  type BigFloat,
  type Num,
} from "./number.ts";
import { NUMBER } from "./type.ts";
import type { NumberValue } from "./value.ts";

// Zero keeps its sign, as in Go; only conversion to a string shows it.
// An operation that has no answer, such as 0 / 0 or the sum of opposite infinities, gives undefined.

function bounded(num: Num): Num {
  if (typeof num !== "number")
    checkLimit("numberSize", Math.abs(num.exponent + bitLength(num.mantissa)) * Math.log10(2));
  return num;
}

/** Beside an infinity or a zero divisor only signs matter, and doubles get those right. */
function bySigns(a: Num, b: Num, operate: (a: number, b: number) => number): Num | undefined {
  const [x, y] = [a, b].map((num) => (typeof num === "number" ? num : signOf(num)));
  const result = operate(x!, y!);
  return Number.isNaN(result) ? undefined : result + 0;
}

function exactSum(a: BigFloat, b: BigFloat): [mantissa: bigint, exponent: number] {
  const exponent = Math.min(a.exponent, b.exponent);
  return [(a.mantissa << BigInt(a.exponent - exponent)) + (b.mantissa << BigInt(b.exponent - exponent)), exponent];
}

export function negate(num: Num): Num {
  return typeof num === "number" ? -num : { ...num, mantissa: -num.mantissa };
}

export function add(a: Num, b: Num, precision: number = FULL_PRECISION): Num | undefined {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b)) return a + b;
  if (isInfinite(a) || isInfinite(b)) return bySigns(a, b, (x, y) => x + y);
  return bounded(rounded(...exactSum(asBigFloat(a), asBigFloat(b)), precision));
}

export function subtract(a: Num, b: Num, precision: number = FULL_PRECISION): Num | undefined {
  return add(a, negate(b), precision);
}

export function multiply(a: Num, b: Num): Num | undefined {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a * b)) return a * b;
  if (isInfinite(a) || isInfinite(b)) return bySigns(a, b, (x, y) => x * y);
  const [x, y] = [asBigFloat(a), asBigFloat(b)];
  return bounded(rounded(x.mantissa * y.mantissa, x.exponent + y.exponent));
}

export function divide(a: Num, b: Num, precision: number = FULL_PRECISION): Num | undefined {
  if (isInfinite(a) || isInfinite(b) || b === 0) return bySigns(a, b, (x, y) => x / y);
  if (typeof a === "number" && typeof b === "number" && a % b === 0) return a / b;
  const [x, y] = [asBigFloat(a), asBigFloat(b)];
  return bounded(ratio(x.mantissa, y.mantissa, x.exponent - y.exponent, precision));
}

/** The remainder has the sign of `a`, and is `a` itself when `b` is zero. */
export function modulo(a: Num, b: Num): Num | undefined {
  if (isInfinite(a) || isInfinite(b)) return bySigns(a, b, (x, y) => x * y);
  if (b === 0) return a;
  if (typeof a === "number" && typeof b === "number") return (a % b) + 0;
  return subtract(a, multiply(b, rounded(truncateToBigInt(divide(a, b)!), 0))!);
}

export function compareNumbers(a: Num, b: Num): number {
  if (a === b) return 0;
  if (typeof a === "number" && typeof b === "number") return a < b ? -1 : 1;
  if (isInfinite(a) || isInfinite(b)) return isInfinite(a) ? signOf(a) : -signOf(b);
  const [difference] = exactSum(asBigFloat(a), asBigFloat(negate(b)));
  return difference === 0n ? 0 : difference < 0n ? -1 : 1;
}

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%";

const OPERATIONS = { "+": add, "-": subtract, "*": multiply, "/": divide, "%": modulo };

export function precisionOf({ value, precision }: NumberValue): number {
  return typeof value === "number" ? (precision ?? FULL_PRECISION) : value.precision;
}

/** The result has as many bits as the more precise operand, or for a product as many as it needs. */
export function calculate(
  operator: ArithmeticOperator,
  a: NumberValue,
  b: NumberValue,
  budget: Budget,
): NumberValue | undefined {
  const precision = Math.max(precisionOf(a), precisionOf(b));
  const value = OPERATIONS[operator](a.value, b.value, precision);
  if (value === undefined) return undefined;
  if (typeof value === "number")
    return { kind: "number", type: NUMBER, marks: undefined, origin: undefined, value, precision };
  budget.spend(40);
  return {
    kind: "number",
    type: NUMBER,
    marks: undefined,
    origin: undefined,
    value: { ...value, precision: Math.max(precision, bitLength(value.mantissa)) },
    precision: undefined,
  };
}
