import { checkLimit } from "../../base/index.ts";
import type { Release } from "../../releases/index.ts";
import {
  asCounted,
  DYNAMIC,
  hasKnownLength,
  isSequence,
  isWhollyKnown,
  listType,
  listValue,
  partTypes,
  safePrefix,
  STRING,
  stringValue,
  unknownValue,
  type StringValue,
  type Value,
} from "../../values/index.ts";
import { isSequenceType } from "../arguments.ts";
import {
  builtin,
  param,
  Refusal,
  refuse,
  type Caller,
  type Family,
  type Parameter,
  type Tolerance,
} from "../builtin.ts";
import { formatVerb } from "./format-verb.ts";

const VERB = /%(?:%|([-+# 0]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([A-Za-z]))?/g;

/** A verb takes the argument after the last one's, unless it names its own. All must be used. */
function format(pattern: string, args: readonly Value[], caller: Caller): string {
  let [position, highest, length] = [0, 0, 0];
  const text = pattern.replaceAll(VERB, (written: string, ...groups: (string | undefined)[]) => {
    if (written === "%%") return "%";
    const [flags = "", width, precision, chosen, letter] = groups;
    if (!letter) return refuse("a % begins no valid verb; write %% for a percent sign");
    position = chosen ? Number(chosen) : position + 1;
    highest = Math.max(highest, position);
    const value =
      args[position - 1] ?? refuse(`${written} needs argument ${position}, and there are only ${args.length}`);
    const verb = {
      written,
      letter,
      flags,
      width: Number(width ?? 0),
      precision: precision === undefined ? undefined : Number(precision),
    };
    checkLimit("stringSize", length + verb.width + (verb.precision ?? 0));
    const piece = formatVerb(verb, value, caller);
    length += piece.length;
    return piece;
  });
  caller.work.budget.spend(4 + (text.length >> 3));
  return highest < args.length ? refuse(`the format has no verb for argument ${highest + 1}`, highest + 1) : text;
}

/** For a while, null without a type made the result unknown. */
function formatted(release: Release, unknown: Tolerance): Parameter {
  const skipsUntyped = release.does("refinesUnknowns") && !release.does("formatTakesUntyped");
  return skipsUntyped ? param("args", DYNAMIC, "null", unknown) : param("args", DYNAMIC, "null", unknown, "untyped");
}

/** The length that all the sequences share; undefined while one of them, or its length, is unknown. */
function sharedLength(args: readonly Value[]): number | undefined {
  let length: number | undefined;
  for (const [index, arg] of args.entries()) {
    const counted = isSequence(arg) ? hasKnownLength(arg) : arg.kind === "unknown" && arg.type.kind === "tuple";
    if (!counted) continue;
    const own = isSequence(arg) ? arg.items.length : partTypes(arg.type).length;
    if (own !== (length ??= own)) refuse(`it has ${own} elements, and an earlier list has ${length}`, index + 1);
  }
  const waits = (arg: Value): boolean =>
    (isSequenceType(arg.type) || arg.type.kind === "dynamic") && !hasKnownLength(arg);
  return args.some(waits) ? undefined : (length ?? 1);
}

export const FORMATTING: Family = {
  format: (release) =>
    builtin<[StringValue, ...Value[]]>({
      params: [param("format", STRING)],
      rest: formatted(release, "refinable"),
      returns: STRING,
      run([{ value: pattern }, ...args], call) {
        if (args.every(isWhollyKnown)) return stringValue(format(pattern, args, call));
        const prefix = safePrefix(pattern.slice(0, Math.max(0, pattern.indexOf("%"))));
        return unknownValue(STRING, undefined, { prefix: prefix || undefined });
      },
    }),
  formatlist: (release) =>
    builtin<[StringValue, ...Value[]]>({
      params: [param("format", STRING)],
      rest: formatted(release, "unknown"),
      returns: listType(STRING),
      run([{ value: pattern }, ...args], call) {
        const length = sharedLength(args.map((arg) => asCounted(release, arg)));
        if (length === undefined) return unknownValue(call.type);
        const rows = Array.from({ length }, (_, row) => args.map((arg) => (isSequence(arg) ? arg.items[row]! : arg)));
        const notNull = release.does("refinesUnknowns") ? { notNull: true } : undefined;
        const lines = rows.map((row) =>
          row.every(isWhollyKnown)
            ? stringValue(formatRow(pattern, row, call))
            : unknownValue(STRING, undefined, notNull),
        );
        return listValue(lines, STRING);
      },
    }),
};

/** In `formatlist` an error is never laid at one argument's door. */
function formatRow(pattern: string, row: readonly Value[], caller: Caller): string {
  try {
    return format(pattern, row, caller);
  } catch (thrown) {
    throw thrown instanceof Refusal ? new Refusal(thrown.message) : thrown;
  }
}
