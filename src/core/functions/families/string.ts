import { checkLimit, compareText } from "../../base/index.ts";
import {
  BOOL,
  boolValue,
  graphemes,
  isWhollyKnown,
  lengthBoundsOf,
  listType,
  listValue,
  NUMBER,
  STRING,
  stringValue,
  unknownValue,
  type NumberValue,
  type SequenceValue,
  type StringValue,
  type Value,
} from "../../values/index.ts";
import { payFor, textFunction, textTest, whole } from "../arguments.ts";
import { builtin, cannotSimulate, param, refuse, type Builtin, type Caller, type Family } from "../builtin.ts";

/** Go changes case one character for one, so `ß` stays and `İ` becomes a plain `i`. */
function upper(text: string): string {
  return text.replaceAll(/[a-z]+|[^\0-\x7f]/gu, (part) => {
    const changed = part.toUpperCase();
    return changed.length === part.length ? changed : part;
  });
}

function lower(text: string): string {
  return text.replaceAll(/[A-Z]+|[^\0-\x7f]/gu, (part) => part.toLowerCase().slice(0, part.length));
}

function trimmed(text: string, cutset: string): string {
  const [all, cut] = [Array.from(text), new Set(cutset)];
  const isKept = (character: string): boolean => !cut.has(character);
  return all.slice(Math.max(0, all.findIndex(isKept)), all.findLastIndex(isKept) + 1).join("");
}

function characters(text: string, { work }: Caller): string[] {
  work.budget.spend(text.length >> 1);
  return graphemes(text);
}

/** Joins with the length checked first, since a long separator can make it far longer than its parts. */
export function joined(parts: readonly string[], separator: string): string {
  const length = parts.reduce((sum, part) => sum + part.length + separator.length, -separator.length);
  checkLimit("stringSize", length);
  return parts.join(separator);
}

/** A search text between slashes is a pattern, which is left to the library of regular expressions. */
function replace(texts: readonly [string, string, string], caller: Caller): string {
  const [text, search, replacement] = texts;
  if (search.length > 1 && search.startsWith("/") && search.endsWith("/")) {
    const replaceMatches = caller.host.libraries.get("regex")?.replace as Builtin | undefined;
    if (!replaceMatches) return cannotSimulate("whyplan did not load the regular expressions that replace needs here.");
    const args = texts.map((each) => stringValue(each));
    return (replaceMatches.run(args, { ...caller, type: STRING }) as StringValue).value;
  }
  const parts = search === "" ? ["", ...Array.from(text), ""] : text.split(search);
  caller.work.budget.spend(parts.length);
  return text === "" && search === "" ? replacement : joined(parts, replacement);
}

const STRINGS_TYPE = listType(STRING);

export const STRINGS: Family = {
  replace: textFunction(["str", "substr", "replace"], replace),
  upper: textFunction(["str"], ([text]) => upper(text), "untyped"),
  lower: textFunction(["str"], ([text]) => lower(text), "untyped"),
  title: textFunction(["str"], ([text]) => text.replaceAll(/(?<=^|\p{White_Space}|[^\w\x80-\u{10ffff}])./gsu, upper)),
  strrev: textFunction(["str"], ([text], call) => characters(text, call).toReversed().join(""), "untyped"),
  chomp: textFunction(["str"], ([text]) => text.replace(/(?<![\r\n])[\r\n]+$/, "")),
  trimspace: textFunction(["str"], ([text]) =>
    text.replaceAll(/^\p{White_Space}+|(?<!\p{White_Space})\p{White_Space}+$/gu, ""),
  ),
  trim: textFunction(["str", "cutset"], ([text, cutset], { work }) => {
    work.budget.spend(text.length >> 1);
    return trimmed(text, cutset);
  }),
  trimprefix: textFunction(["str", "prefix"], ([text, part]) =>
    text.startsWith(part) ? text.slice(part.length) : text,
  ),
  trimsuffix: textFunction(["str", "suffix"], ([text, part]) =>
    text.endsWith(part) ? text.slice(0, text.length - part.length) : text,
  ),
  endswith: textTest(["str", "suffix"], (text, part) => text.endsWith(part)),
  strcontains: { ...textTest(["str", "substr"], (text, part) => text.includes(part)), maybeNull: true },
  startswith: builtin<[Value, StringValue]>({
    params: [param("str", STRING, "refinable"), param("prefix", STRING)],
    returns: BOOL,
    run([text, { value: part }]) {
      if (text.kind === "string") return boolValue(text.value.startsWith(part));
      const start = (text.kind === "unknown" && text.refinement?.prefix) || "";
      return start.length >= part.length ? boolValue(start.startsWith(part)) : unknownValue(BOOL);
    },
  }),
  indent: builtin<[NumberValue, StringValue]>({
    params: [param("spaces", NUMBER), param("str", STRING)],
    returns: STRING,
    run([spaces, text]) {
      const count = whole(spaces, "the number of spaces");
      if (count < 0) refuse("the number of spaces cannot be negative");
      checkLimit("stringSize", count);
      return stringValue(joined(text.value.split("\n"), `\n${" ".repeat(count)}`));
    },
  }),
  substr: builtin<[StringValue, NumberValue, NumberValue]>({
    params: [param("str", STRING, "untyped"), param("offset", NUMBER, "untyped"), param("length", NUMBER, "untyped")],
    returns: STRING,
    run([text, from, most], call) {
      const [offset, length] = [whole(from, "the offset"), whole(most, "the length")];
      const rest = characters(text.value, call).slice(offset);
      // Counted from the end, a length of zero takes all the rest.
      return stringValue((length < 0 || (length === 0 && offset < 0) ? rest : rest.slice(0, length)).join(""));
    },
  }),
  split: builtin<[StringValue, StringValue]>({
    params: [param("separator", STRING), param("str", STRING)],
    returns: STRINGS_TYPE,
    run([{ value: separator }, { value: text }], { work }) {
      const parts = separator === "" ? Array.from(text) : text.split(separator);
      checkLimit("collectionSize", parts.length);
      work.budget.spend(parts.length * 4);
      return listValue(
        parts.map((part) => stringValue(part)),
        STRING,
      );
    },
  }),
  join: builtin<[StringValue, ...SequenceValue[]]>({
    params: [param("separator", STRING)],
    rest: param("lists", STRINGS_TYPE),
    returns: STRING,
    run([separator, ...lists], call) {
      if (lists.length === 0) refuse("it needs at least one list");
      if (!lists.every(isWhollyKnown)) return unknownValue(STRING);
      payFor(lists, call);
      const parts = lists.flatMap(({ items }, list) =>
        items.map((item, index) =>
          item.kind === "string" ? item.value : refuse(`element ${index} is null`, list + 1),
        ),
      );
      return stringValue(joined(parts, separator.value));
    },
  }),
  sort: builtin<[Value]>({
    params: [param("list", STRINGS_TYPE, "refinable")],
    returns: STRINGS_TYPE,
    run([list], call) {
      if (list.kind !== "list" || !isWhollyKnown(list)) {
        const [minLength, most] = lengthBoundsOf(list);
        return unknownValue(STRINGS_TYPE, undefined, { minLength, maxLength: most === Infinity ? undefined : most });
      }
      call.work.budget.spend(list.items.length * 4);
      const items = list.items.map((item, index) =>
        item.kind === "string" ? item : refuse(`element ${index} is null`),
      );
      return listValue(
        items.toSorted((a, b) => compareText(a.value, b.value)),
        STRING,
      );
    },
  }),
  compact: builtin<[SequenceValue]>({
    params: [param("list", STRINGS_TYPE)],
    returns: STRINGS_TYPE,
    run([list], call) {
      if (!isWhollyKnown(list)) return unknownValue(STRINGS_TYPE);
      call.work.budget.spend(list.items.length);
      return listValue(
        list.items.filter((item) => item.kind === "string" && item.value !== ""),
        STRING,
      );
    },
  }),
};
