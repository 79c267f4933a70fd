import {
  isNothing,
  isTrue,
  list,
  notSimulated,
  numberOf,
  primitive,
  primitiveOf,
  textOf,
  type Call,
  type Datum,
} from "./datum.ts";
import { numbersBetween } from "./library.ts";

type OperatorSite = Pick<Call, "language" | "range" | "origin" | "budget">;

const NUMERIC = new Map<string, (a: number, b: number) => number | boolean>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
]);

/** `operands` are evaluated only when they are asked for, since some operators skip one. */
export function operate(operator: string, operands: readonly (() => Datum)[], place: OperatorSite): Datum {
  const [first, second, third] = operands;
  const left = first!();
  if (!second) return unary(operator, left, place);
  switch (operator) {
    case "if":
      return isTrue(left, place) ? second() : third!();
    case "and":
      return isTrue(left, place) ? second() : left;
    case "or":
      return isTrue(left, place) ? left : second();
    case "??":
      return isNothing(left) ? second() : left;
    default:
      return binary(operator, left, second(), place);
  }
}

function unary(operator: string, operand: Datum, place: OperatorSite): Datum {
  if (operator === "not") return primitive(!isTrue(operand, place), place.origin());
  if (operator === "-") return primitive(0 - numberOf(operand, place.range), place.origin());
  throw notSimulated(`the operator ${operator}`, place.range);
}

function binary(operator: string, left: Datum, right: Datum, place: OperatorSite): Datum {
  const { range, budget } = place;
  if (operator === "range") return numbersBetween(numberOf(left, range), numberOf(right, range), place);
  if (operator === "+" && left.kind === "list" && right.kind === "list" && place.language === "python") {
    budget.spend(left.items.length + right.items.length);
    return list([...left.items, ...right.items], place.origin());
  }
  const calculate = NUMERIC.get(operator);
  if (!calculate && operator !== "==" && operator !== "!=") throw notSimulated(`the operator ${operator}`, range);
  const [a, b] = [primitiveOf(left, range), primitiveOf(right, range)];
  if (!calculate) return primitive((a === b) === (operator === "=="), place.origin());
  if (operator === "+" && (typeof a === "string" || typeof b === "string")) {
    const text = textOf(left, place) + textOf(right, place);
    budget.spend(text.length >> 4);
    return primitive(text, place.origin());
  }
  return primitive(calculate(numberOf(left, range), numberOf(right, range)), place.origin());
}
