import { goQuote } from "../../base/index.ts";
import { countValue, NUMBER, STRING, unknownValue, type StringValue } from "../../values/index.ts";
import { textFunction } from "../arguments.ts";
import { builtin, param, refuse, type Caller, type Family } from "../builtin.ts";
import {
  formatOffset,
  formatTimestamp,
  padded,
  parseDuration,
  parseTimestamp,
  wallClock,
  type Timestamp,
} from "../formats/timestamp.ts";
import { assumedText, duringApply } from "./made-up.ts";

/** The core has no clock, so every simulation takes place at this moment. */
const NOW = "2026-01-01T00:00:00Z";

const MONTHS = "January February March April May June July August September October November December".split(" ");
const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

function timestampFrom(text: string, strict: boolean, blame?: number): Timestamp {
  return parseTimestamp(text, strict) ?? refuse(`${goQuote(text)} is not an RFC 3339 timestamp such as ${NOW}`, blame);
}

function isStrict({ host }: Caller): boolean {
  return host.release.does("strictTimestamps");
}

/** What each verb of `formatdate` stands for at this moment. */
function verbsAt(timestamp: Timestamp): Map<string, string> {
  const clock = wallClock(timestamp);
  const { offsetMinutes } = timestamp;
  const [year, month, weekday, hour] = [
    clock.getUTCFullYear(),
    clock.getUTCMonth(),
    clock.getUTCDay(),
    clock.getUTCHours(),
  ];
  const counts = {
    M: month + 1,
    D: clock.getUTCDate(),
    h: hour,
    H: hour % 12 || 12,
    m: clock.getUTCMinutes(),
    s: clock.getUTCSeconds(),
  };
  return new Map([
    ...Object.entries(counts).flatMap(
      ([letter, count]) =>
        [
          [letter, String(count)],
          [letter + letter, padded(count)],
        ] as const,
    ),
    ...Object.entries({
      YY: padded(year % 100),
      YYYY: padded(year, 4),
      MMM: MONTHS[month]!.slice(0, 3),
      MMMM: MONTHS[month]!,
      EEE: DAYS[weekday]!.slice(0, 3),
      EEEE: DAYS[weekday]!,
      AA: hour < 12 ? "AM" : "PM",
      aa: hour < 12 ? "am" : "pm",
      Z: offsetMinutes === 0 ? "Z" : formatOffset(offsetMinutes, ":"),
      ZZZ: offsetMinutes === 0 ? "UTC" : formatOffset(offsetMinutes, ""),
      ZZZZ: formatOffset(offsetMinutes, ""),
      ZZZZZ: formatOffset(offsetMinutes, ":"),
    }),
  ]);
}

export const FUNCTIONS: Family = {
  formatdate: textFunction(["format", "time"], ([format, time], caller) => {
    const verbs = verbsAt(timestampFrom(time, isStrict(caller), 1));
    caller.work.budget.spend(40 + format.length);
    return format.replaceAll(/''|'[^']*(?:''[^']*)*'|'|([A-Za-z])\1*/g, (token) => {
      if (token === "'") return refuse("a quote is never closed", 0);
      if (token.startsWith("'")) return token.slice(1, -1).replaceAll("''", "'") || "'";
      return verbs.get(token) ?? refuse(`${token} stands for no part of a date; put plain letters in single quotes`, 0);
    });
  }),
  timeadd: {
    ...textFunction(["timestamp", "duration"], ([time, duration], caller) => {
      const { nanoseconds, offsetMinutes } = timestampFrom(time, isStrict(caller));
      const step =
        parseDuration(duration) ??
        refuse(`${goQuote(duration)} is not a duration such as 1h30m; the largest unit is h`);
      return formatTimestamp({ nanoseconds: nanoseconds + step, offsetMinutes });
    }),
    maybeNull: true,
  },
  timecmp: builtin<[StringValue, StringValue]>({
    params: [param("timestamp_a", STRING), param("timestamp_b", STRING)],
    returns: NUMBER,
    run(args) {
      const [a, b] = args.map(({ value }, index) => timestampFrom(value, false, index).nanoseconds);
      return countValue(Math.sign(Number(a! - b!)));
    },
  }),
  timestamp: { params: [], returns: STRING, run: (_, call) => duringApply("timestamp", call, () => NOW) },
  plantimestamp: {
    params: [],
    returns: STRING,
    maybeNull: true,
    run: (_, call) =>
      call.work.site.phase === "validate"
        ? unknownValue(STRING, { reason: "validation", address: "plantimestamp()" })
        : assumedText(NOW, { id: "plan time", text: `The plan is taken to be made at ${NOW}.` }, call),
  },
};
