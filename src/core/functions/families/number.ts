import { checkLimit, goQuote } from "../../base/index.ts";
import {
  bitLength,
  calculate,
  compareNumbers,
  convert,
  countValue,
  DYNAMIC,
  isInfinite,
  isSequence,
  isWhole,
  isWhollyKnown,
  listType,
  listValue,
  negate,
  NUMBER,
  numberValue,
  numFromBigInt,
  numFromDouble,
  numToDouble,
  precisionOf,
  signOf,
  truncateToBigInt,
  unknownValue,
  type NumberValue,
  type StringValue,
  type Value,
} from "../../values/index.ts";
import { whole } from "../arguments.ts";
import { builtin, param, refuse, type Builtin, type Caller, type Family } from "../builtin.ts";

function rounding(direction: 1 | -1): Builtin {
  return builtin<[NumberValue]>({
    params: [param("num", NUMBER)],
    returns: NUMBER,
    run([number]) {
      const { value } = number;
      if (isWhole(value) || isInfinite(value)) return number;
      const rounded = truncateToBigInt(value) + BigInt(signOf(value) === direction ? direction : 0);
      return { ...numberValue(numFromBigInt(rounded)), precision: precisionOf(number) };
    },
  });
}

function extreme(direction: 1 | -1): Builtin {
  return builtin<NumberValue[]>({
    params: [],
    rest: param("numbers", NUMBER, "untyped"),
    returns: NUMBER,
    run: (numbers) =>
      numbers.length === 0
        ? refuse("it needs at least one number")
        : numbers.reduce((best, next) => (compareNumbers(next.value, best.value) * direction > 0 ? next : best)),
  });
}

/** These work on doubles, and their results keep a double's precision. */
function onDoubles(names: readonly [string, string], compute: (a: number, b: number) => number): Builtin {
  return builtin<[NumberValue, NumberValue]>({
    params: names.map((name) => param(name, NUMBER)),
    returns: NUMBER,
    run([a, b]) {
      const result = compute(numToDouble(a.value), numToDouble(b.value));
      if (Number.isNaN(result)) refuse("the result is not a real number");
      return { ...numberValue(numFromDouble(result)), precision: 53 };
    },
  });
}

/** Go raises to a whole power by repeated squaring, which rounds differently from `**`. */
function power(base: number, exponent: number): number {
  const direct = base ** exponent;
  if (!Number.isFinite(direct) || Math.abs(direct) < 1e-300 || !Number.isFinite(exponent))
    return base === 1 ? 1 : direct;
  if (Math.abs(exponent) === 0.5) return exponent > 0 ? Math.sqrt(base) : 1 / Math.sqrt(base);
  let times = Math.ceil(Math.abs(exponent) - 0.5);
  const fraction = Math.abs(exponent) - times;
  let result = fraction === 0 ? 1 : Math.exp(fraction * Math.log(base));
  for (let square = base; times > 0; times = Math.floor(times / 2), square *= square) {
    if (times % 2 === 1) result *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

function parseInteger(text: string, base: number): bigint | undefined {
  checkLimit("numberSize", text.length);
  const unsigned = text.replace(/^[+-]/, "");
  const digits = Array.from(base <= 36 ? unsigned.toLowerCase() : unsigned, (digit) => DIGITS.indexOf(digit));
  if (digits.length === 0 || digits.some((digit) => digit < 0 || digit >= base)) return undefined;
  const size = digits.reduce((sum, digit) => sum * BigInt(base) + BigInt(digit), 0n);
  return text.startsWith("-") ? -size : size;
}

function add(a: NumberValue, b: NumberValue, { work }: Caller): NumberValue {
  return calculate("+", a, b, work.budget) ?? refuse("opposite infinities have no sum");
}

const LONGEST_RANGE = 1024;

export const NUMBERS: Family = {
  abs: builtin<[NumberValue]>({
    params: [param("num", NUMBER, "untyped", "marked")],
    returns: NUMBER,
    run: ([number]) =>
      signOf(number.value) < 0 || Object.is(number.value, -0)
        ? { ...number, value: negate(number.value), origin: undefined }
        : number,
  }),
  ceil: rounding(1),
  floor: rounding(-1),
  max: extreme(1),
  min: extreme(-1),
  log: onDoubles(["num", "base"], (number, base) => Math.log(number) / Math.log(base)),
  pow: onDoubles(["num", "power"], power),
  signum: builtin<[NumberValue]>({
    params: [param("num", NUMBER)],
    returns: NUMBER,
    run: ([number]) => countValue(Math.sign(whole(number, "the number"))),
  }),
  parseint: builtin<[StringValue, NumberValue]>({
    params: [param("number", DYNAMIC), param("base", NUMBER)],
    returns: ([text]) => (text!.type.kind === "string" ? NUMBER : refuse("it must be a string", 0)),
    run([text, written]) {
      const base = whole(written, "it", 1);
      if (base < 2 || base > 62) refuse("it must be from 2 to 62", 1);
      const integer =
        parseInteger(text.value, base) ?? refuse(`${goQuote(text.value)} is no integer in base ${base}`, 0);
      const value = numFromBigInt(integer);
      return typeof value === "number"
        ? countValue(value)
        : numberValue({ ...value, precision: Math.max(64, bitLength(integer)) });
    },
  }),
  sum: builtin<[Value]>({
    params: [param("list", DYNAMIC)],
    returns: NUMBER,
    run([list], call) {
      if (!isSequence(list) || list.items.length === 0) return refuse("it must be a list of at least one number", 0);
      if (!isWhollyKnown(list)) return unknownValue(NUMBER);
      call.work.budget.spend(list.items.length);
      const numbers = list.items.map((item) => {
        const converted = convert(item, NUMBER, call.work);
        return converted.ok && converted.value.kind === "number"
          ? converted.value
          : refuse("it must hold only numbers", 0);
      });
      return numbers.reduce((sum, next) => add(sum, next, call));
    },
  }),
  range: builtin<NumberValue[]>({
    params: [],
    rest: param("params", NUMBER),
    returns: listType(NUMBER),
    run(args, call) {
      if (args.length === 0 || args.length > 3) refuse("it takes one, two or three arguments");
      const [start, end, written] = (args.length === 1 ? [countValue(0), ...args] : args) as [
        NumberValue,
        NumberValue,
        NumberValue?,
      ];
      const step = written ?? countValue(compareNumbers(end.value, start.value) < 0 ? -1 : 1);
      const direction = signOf(step.value) || 1;
      if (compareNumbers(end.value, start.value) * direction < 0) refuse("the steps lead away from it", 1);
      const items: NumberValue[] = [];
      for (let next = start; compareNumbers(end.value, next.value) * direction > 0; next = add(next, step, call)) {
        if (items.length === LONGEST_RANGE) refuse(`a range can have at most ${LONGEST_RANGE} elements`);
        items.push({ ...next, origin: undefined });
      }
      call.work.budget.spend(items.length * 4);
      return listValue(items, NUMBER);
    },
  }),
};
