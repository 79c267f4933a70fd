import { goQuote } from "../../base/index.ts";
import {
  NUMBER,
  objectType,
  parseJson,
  STRING,
  valueFromJson,
  type NumberValue,
  type StringValue,
  type Type,
} from "../../values/index.ts";
import { whole } from "../arguments.ts";
import { builtin, param, refuse, type Family } from "../builtin.ts";
import { formatTimestamp, parseDuration, parseTimestamp, wallClock, type Timestamp } from "../formats/timestamp.ts";

const SECOND = 1_000_000_000n;
const DAY = 86_400_000;

function typeWith(names: string): Type {
  return objectType(
    new Map(
      names
        .split(" ")
        .sort()
        .map((name) => [name, /_name$|rfc/.test(name) ? STRING : NUMBER]),
    ),
  );
}

const CALENDAR = "day hour iso_week iso_year minute month month_name second weekday weekday_name year year_day";

function dayOfYear(date: Date): number {
  return Math.floor((date.getTime() - new Date(0).setUTCFullYear(date.getUTCFullYear())) / DAY) + 1;
}

function calendarOf(timestamp: Timestamp): Record<string, string | number> {
  const clock = wallClock(timestamp);
  // A week belongs to the year of its Thursday.
  const thursday = new Date(clock.getTime() + (4 - (clock.getUTCDay() || 7)) * DAY);
  return {
    year: clock.getUTCFullYear(),
    year_day: dayOfYear(clock),
    month: clock.getUTCMonth() + 1,
    month_name: clock.toLocaleDateString("en-US", { timeZone: "UTC", month: "long" }),
    day: clock.getUTCDate(),
    weekday: clock.getUTCDay(),
    weekday_name: clock.toLocaleDateString("en-US", { timeZone: "UTC", weekday: "long" }),
    hour: clock.getUTCHours(),
    minute: clock.getUTCMinutes(),
    second: clock.getUTCSeconds(),
    iso_year: thursday.getUTCFullYear(),
    iso_week: Math.ceil(dayOfYear(thursday) / 7),
  };
}

export const TIME: Family = {
  "provider::time::rfc3339_parse": builtin<[StringValue]>({
    params: [param("timestamp", STRING)],
    returns: typeWith(`${CALENDAR} unix`),
    maybeNull: true,
    run([{ value }]) {
      const timestamp = parseTimestamp(value, false) ?? refuse(`${goQuote(value)} is not an RFC 3339 timestamp`, 0);
      const unix = wallClock({ ...timestamp, offsetMinutes: 0 }).getTime() / 1000;
      return valueFromJson({ ...calendarOf(timestamp), unix });
    },
  }),
  "provider::time::unix_timestamp_parse": builtin<[NumberValue]>({
    params: [param("unix_timestamp", NUMBER)],
    returns: typeWith(`${CALENDAR} rfc3339`),
    maybeNull: true,
    run([given]) {
      const seconds = whole(given, "the timestamp");
      if (Math.abs(seconds) > 8e12) refuse("the timestamp is beyond the calendar", 0);
      const timestamp = { nanoseconds: BigInt(seconds) * SECOND, offsetMinutes: 0 };
      return valueFromJson({ ...calendarOf(timestamp), rfc3339: formatTimestamp(timestamp) });
    },
  }),
  "provider::time::duration_parse": builtin<[StringValue]>({
    params: [param("duration", STRING)],
    returns: typeWith("hours microseconds milliseconds minutes nanoseconds seconds"),
    maybeNull: true,
    run([{ value }]) {
      const total = parseDuration(value) ?? refuse(`${goQuote(value)} is not a duration such as 1h30m`, 0);
      // Go adds the whole units and the fraction as two floats, and the last digit shows it.
      const inUnits = (unit: bigint): number => Number(total / unit) + Number(total % unit) / Number(unit);
      const fractions = `"hours":${inUnits(3600n * SECOND)},"minutes":${inUnits(60n * SECOND)},"seconds":${inUnits(SECOND)}`;
      return valueFromJson(
        parseJson(
          `{${fractions},"milliseconds":${total / 1_000_000n},"microseconds":${total / 1000n},"nanoseconds":${total}}`,
        ),
      );
    },
  }),
};
