/** A moment, and the offset from UTC that it was written with. */
export interface Timestamp {
  readonly nanoseconds: bigint;
  readonly offsetMinutes: number;
}

const SECOND = 1_000_000_000n;
const RFC_3339 = /^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;
/** Go's own parser also takes a one-digit hour, a comma before the fraction, and an offset of up to 24:60. */
const LENIENT = /^(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/;

export function parseTimestamp(text: string, strict: boolean): Timestamp | undefined {
  return timestampOf((strict ? RFC_3339 : LENIENT).exec(text));
}

/** From a match whose groups are year, month, day, hour, minute, second, fraction, and the offset's three parts. */
export function timestampOf(match: RegExpExecArray | null): Timestamp | undefined {
  if (!match) return undefined;
  const field = (group: number): number => Number(match[group] ?? 0);
  const date = new Date(0);
  date.setUTCFullYear(field(1), field(2) - 1, field(3));
  if (date.getUTCMonth() !== field(2) - 1 || field(4) > 23 || field(5) > 59 || field(6) > 59) return undefined;
  const offsetMinutes = (match[8] === "-" ? -1 : 1) * (field(9) * 60 + field(10));
  const seconds = date.getTime() / 1000 + field(4) * 3600 + (field(5) - offsetMinutes) * 60 + field(6);
  return { nanoseconds: BigInt(seconds) * SECOND + BigInt((match[7] ?? "").padEnd(9, "0").slice(0, 9)), offsetMinutes };
}

/** A date whose UTC fields are what a clock at the timestamp's offset shows. */
export function wallClock({ nanoseconds, offsetMinutes }: Timestamp): Date {
  const seconds = (nanoseconds - (((nanoseconds % SECOND) + SECOND) % SECOND)) / SECOND;
  return new Date((Number(seconds) + offsetMinutes * 60) * 1000);
}

export function padded(number: number, digits = 2): string {
  return (number < 0 ? "-" : "") + String(Math.abs(number)).padStart(digits, "0");
}

export function formatOffset(minutes: number, separator: string): string {
  const size = Math.abs(minutes);
  return (minutes < 0 ? "-" : "+") + padded(Math.floor(size / 60)) + separator + padded(size % 60);
}

/** RFC 3339, in whole seconds. */
export function formatTimestamp(timestamp: Timestamp): string {
  const clock = wallClock(timestamp);
  const zone = timestamp.offsetMinutes === 0 ? "Z" : formatOffset(timestamp.offsetMinutes, ":");
  return padded(clock.getUTCFullYear(), 4) + clock.toISOString().slice(-20, -5) + zone;
}

const UNITS = new Map(Object.entries({ ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, m: 60e9, h: 3600e9 }));

/** A duration such as `-1h30m`, in nanoseconds, of which 63 bits can be held. */
export function parseDuration(text: string): bigint | undefined {
  const terms = text.replace(/^[+-]/, "");
  if (terms === "" || terms === "0") return terms === "0" ? 0n : undefined;
  let total = 0n;
  for (const [term, whole = "", fraction = "", name = ""] of terms.matchAll(/(?=.)(\d*)(?:\.(\d*))?([^\d.]*)/gs)) {
    const unit = UNITS.get(name);
    if (!unit || !/\d/.test(term) || !Number.isFinite(Number(whole))) return undefined;
    total += BigInt(whole) * BigInt(unit) + BigInt(Math.trunc(Number(fraction) * (unit / 10 ** fraction.length)) || 0);
  }
  const signed = text.startsWith("-") ? -total : total;
  return BigInt.asIntN(64, signed) === signed ? signed : undefined;
}
