/**
 * Terraform's numbers are binary floats with a 512-bit mantissa, and each exact result is rounded half to even. A
 * safe integer or an infinity is a plain `number`; everything else is a `BigFloat`.
 */
export type Num = number | BigFloat;

/** `mantissa × 2^exponent`, with an odd mantissa of at most `precision` bits. */
export interface BigFloat {
  readonly mantissa: bigint;
  readonly exponent: number;
  readonly precision: number;
}

export const FULL_PRECISION = 512;

export function bitLength(integer: bigint): number {
  const hex = (integer < 0n ? -integer : integer).toString(16);
  return hex.length * 4 - (Math.clz32(Number.parseInt(hex[0]!, 16)) - 28);
}

/** The number nearest to `mantissa × 2^exponent`. */
export function rounded(mantissa: bigint, exponent: number, precision: number = FULL_PRECISION): Num {
  if (mantissa === 0n) return 0;
  let size = mantissa < 0n ? -mantissa : mantissa;
  const excess = Math.max(0, bitLength(size) - precision);
  if (excess > 0) {
    const half = 1n << BigInt(excess - 1);
    const dropped = size & (half * 2n - 1n);
    size >>= BigInt(excess);
    if (dropped > half || (dropped === half && (size & 1n) === 1n)) size++;
  }
  const zeros = bitLength(size & -size) - 1;
  const odd = (mantissa < 0n ? -size : size) >> BigInt(zeros);
  const scale = exponent + excess + zeros;
  return scale >= 0 && bitLength(odd) + scale <= 53
    ? Number(odd) * 2 ** scale
    : { mantissa: odd, exponent: scale, precision };
}

/** The number nearest to `numerator / denominator × 2^exponent`. */
export function ratio(numerator: bigint, denominator: bigint, exponent: number, precision: number): Num {
  const shift = Math.max(0, precision + 2 + bitLength(denominator) - bitLength(numerator));
  const scaled = numerator << BigInt(shift);
  const quotient = scaled / denominator;
  // One more bit remembers that there was a remainder, so that a near tie is not taken for a tie.
  const sticky = scaled % denominator === 0n ? 0n : quotient < 0n ? -1n : 1n;
  return rounded(quotient * 2n + sticky, exponent - shift - 1, precision);
}

export function asBigFloat(finite: Num): BigFloat {
  return typeof finite === "number" ? { mantissa: BigInt(finite), exponent: 0, precision: FULL_PRECISION } : finite;
}

export function numFromBigInt(integer: bigint): Num {
  return rounded(integer, 0, Math.max(FULL_PRECISION, bitLength(integer)));
}

/** A double keeps its 53 bits, and so prints as briefly as it does in Go. */
export function numFromDouble(double: number): Num {
  if (Number.isSafeInteger(double) || !Number.isFinite(double)) return double + 0;
  let exponent = 0;
  for (; !Number.isInteger(double); exponent--) double *= 2;
  return rounded(BigInt(double), exponent, 53);
}

export function numToDouble(num: Num): number {
  if (typeof num === "number") return num;
  const { mantissa, exponent } = asBigFloat(rounded(num.mantissa, num.exponent, 53));
  return Number(mantissa) * 2 ** Math.ceil(exponent / 2) * 2 ** Math.floor(exponent / 2);
}

export function isInfinite(num: Num): boolean {
  return num === Infinity || num === -Infinity;
}

export function isWhole(num: Num): boolean {
  return typeof num === "number" ? Number.isFinite(num) : num.exponent >= 0;
}

export function signOf(num: Num): number {
  return typeof num === "number" ? Math.sign(num) : num.mantissa < 0n ? -1 : 1;
}

/** Rounds towards zero. */
export function truncateToBigInt(finite: Num): bigint {
  const { mantissa, exponent } = asBigFloat(finite);
  return exponent >= 0 ? mantissa << BigInt(exponent) : mantissa / (1n << BigInt(-exponent));
}
