import { checkLimit } from "../base/index.ts";
import {
  asBigFloat,
  bitLength,
  FULL_PRECISION,
  isInfinite,
  ratio,
  rounded,
  signOf,
  type BigFloat,
  type Num,
} from "./number.ts";

/** A magnitude as `0.digits × 10^point`, without trailing zeros. */
export interface Decimal {
  readonly digits: string;
  readonly point: number;
}

/** Reads a number as Terraform does from a literal or a string; undefined if it is none. */
export function parseNumber(text: string): Num | undefined {
  if (/^-?\d{1,15}$/.test(text)) return Number(text) + 0;
  if (/^[+-]?[Ii]nf$/.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  const [, sign, whole = "", fraction = "", power = "0"] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/.exec(text) ?? [];
  if (whole + fraction === "") return undefined;
  checkLimit("numberSize", whole.length + fraction.length + Math.abs(Number(power)));
  const digits = BigInt(sign + whole + fraction);
  const scale = Number(power) - fraction.length;
  return scale >= 0
    ? rounded(digits * 10n ** BigInt(scale), 0)
    : ratio(digits, 10n ** BigInt(-scale), 0, FULL_PRECISION);
}

/** `size × 2^exponent` as a whole number of units of `10^min(exponent, 0)`. */
function inDecimalUnits(size: bigint, exponent: number): bigint {
  return exponent >= 0 ? size << BigInt(exponent) : size * 5n ** BigInt(-exponent);
}

function decimalOf(units: bigint, exponent: number): Decimal {
  const digits = units.toString();
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return { digits: digits.slice(0, end), point: units === 0n ? 0 : digits.length + Math.min(exponent, 0) };
}

function nearestMultiple(units: bigint, step: bigint): bigint {
  const rest = units % step;
  const up = rest * 2n > step || (rest * 2n === step && (units / step) % 2n === 1n);
  return units - rest + (up ? step : 0n);
}

/** Rounded half to even, to a number of significant digits or of decimal places. */
export function roundedDecimal(finite: Num, keep: { significant: number } | { places: number }): Decimal {
  const { mantissa, exponent } = asBigFloat(finite);
  const units = inDecimalUnits(mantissa < 0n ? -mantissa : mantissa, exponent);
  const drop = "places" in keep ? -Math.min(exponent, 0) - keep.places : units.toString().length - keep.significant;
  return decimalOf(drop > 0 ? nearestMultiple(units, 10n ** BigInt(drop)) : units, exponent);
}

/** The shortest decimal that is within half a unit of the number's last bit. */
function shortestDecimal(finite: Num): Decimal {
  if (typeof finite === "number") return decimalOf(BigInt(Math.abs(finite)), 0);
  const padding = finite.precision + 1 - bitLength(finite.mantissa);
  const size = (finite.mantissa < 0n ? -finite.mantissa : finite.mantissa) << BigInt(padding);
  const exponent = finite.exponent - padding;
  const units = inDecimalUnits(size, exponent);
  // A decimal exactly half a unit away reads back as this number only if its last bit is even.
  const reach = inDecimalUnits(1n, exponent) - (padding > 1 ? 0n : 1n);
  for (let step = 10n ** BigInt(units.toString().length - 1); ; step /= 10n) {
    const nearest = nearestMultiple(units, step);
    if (nearest - units <= reach && units - nearest <= reach) return decimalOf(nearest, exponent);
  }
}

export function plainNotation({ digits, point }: Decimal): string {
  if (digits === "") return "0";
  if (point <= 0) return `0.${"0".repeat(-point)}${digits}`;
  return point >= digits.length ? digits.padEnd(point, "0") : `${digits.slice(0, point)}.${digits.slice(point)}`;
}

const printed = new WeakMap<BigFloat, string>();

/** As in plans, JSON and string conversion: all digits, never an exponent. */
export function formatNumber(num: Num): string {
  if (typeof num === "number") return isInfinite(num) ? `${num < 0 ? "-" : "+"}Inf` : String(num);
  let text = printed.get(num);
  if (text === undefined) printed.set(num, (text = (signOf(num) < 0 ? "-" : "") + plainNotation(shortestDecimal(num))));
  return text;
}

/** Go's `%g`, to so many significant digits or else the shortest. */
export function formatGeneral(num: Num, significant?: number): string {
  if (isInfinite(num)) return formatNumber(num);
  const decimal = significant === undefined ? shortestDecimal(num) : roundedDecimal(num, { significant });
  const power = decimal.point - 1;
  const sign = signOf(num) < 0 ? "-" : "";
  if (power >= -4 && power < (significant ?? 6)) return sign + plainNotation(decimal);
  const scale = `${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
  return `${sign}${plainNotation({ digits: decimal.digits, point: 1 })}e${scale}`;
}
