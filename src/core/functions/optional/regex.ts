import { RE2JS, RE2JSException } from "re2js";
import { checkLimit, goQuote } from "../../base/index.ts";
import {
  DYNAMIC,
  listType,
  listValue,
  nullValue,
  objectValue,
  STRING,
  stringValue,
  tupleValue,
  type StringValue,
  type Type,
  type Value,
} from "../../values/index.ts";
import { textFunction } from "../arguments.ts";
import { builtin, param, refuse, type Caller, type Family } from "../builtin.ts";

interface Pattern {
  readonly program: RE2JS;
  /** For each group from the first, its name if it has one. */
  readonly names: readonly (string | undefined)[];
}

interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match, then each group; null for a group that took no part. */
  readonly groups: readonly (string | null)[];
}

/** One pattern usually serves many instances. Keyed by the host, it lives as long as one simulation. */
const compiled = new WeakMap<object, Map<string, Pattern>>();

export function compile(source: string, { host, work }: Caller, blame?: number): Pattern {
  const known = compiled.get(host) ?? compiled.set(host, new Map()).get(host)!;
  if (known.has(source)) return known.get(source)!;
  work.budget.spend(200 * source.length + expandedSize(source) * 20);
  try {
    const program = RE2JS.compile(source);
    const named = new Map(Object.entries(program.namedGroups()).map(([name, group]) => [group, name]));
    const names = Array.from({ length: program.groupCount() }, (_, index) => named.get(index + 1));
    const isShort = (name: string | undefined): boolean => name !== undefined && source.includes(`(?<${name}>`);
    if (names.some(isShort) && !host.release.does("shortGroupNames")) refuse("a named group is (?P<name>…)", blame);
    return known.set(source, { program, names }).get(source)!;
  } catch (thrown) {
    if (!(thrown instanceof RE2JSException)) throw thrown;
    return refuse(`${goQuote(source)} is not a valid RE2 pattern`, blame);
  }
}

/** At most how long the pattern is with its counted repeats written out. RE2 caps nested counts at 1,000 in all. */
function expandedSize(source: string): number {
  const counts = Array.from(source.matchAll(/\{(?:\d*,)?(\d+),?\}/g), ([, count]) => Math.max(1, Number(count)));
  const repeats = counts.reduce((product, count) => product * count, 1);
  return source.length * Math.min(1000, repeats);
}

/** As in Go, an empty match that touches the one before is skipped. */
function* matchesOf({ program, names }: Pattern, text: string, { work }: Caller): Generator<Match> {
  // RE2 never backtracks without bound: its worst case is every instruction at every character.
  work.budget.spend((text.length * (8 + program.programSize())) >> 2);
  // With a repeat and a choice, as in `a*b|a`, each search may read to the end before it settles for a short match.
  const mayOvershoot = /[*+}]/.test(program.pattern()) && /\||\)[*+?{]/.test(program.pattern());
  const matcher = program.matcher(text);
  for (let previousEnd = -1; matcher.find(); previousEnd = matcher.end()) {
    const [start, end] = [matcher.start(), matcher.end()];
    work.budget.spend(20 + names.length + (mayOvershoot ? 2 * (text.length - end) : 0));
    if (end > previousEnd)
      yield { start, end, groups: Array.from({ length: names.length + 1 }, (_, group) => matcher.group(group)) };
  }
}

/** Without groups the matched text, with plain groups a tuple of them, and with named ones an object. */
function matchValue({ names }: Pattern, groups: Match["groups"] = []): Value {
  const text = (group: number): Value =>
    typeof groups[group] === "string" ? stringValue(groups[group]) : nullValue(STRING);
  if (names.length === 0) return text(0);
  if (names.every((name) => !name)) return tupleValue(names.map((_, index) => text(index + 1)));
  return objectValue(
    names.map((name, index) => [name ?? refuse("its groups must be all named or all plain", 0), text(index + 1)]),
  );
}

function matchType([pattern]: readonly Value[], caller: Caller): Type {
  return pattern?.kind === "string" ? matchValue(compile(pattern.value, caller, 0)).type : DYNAMIC;
}

/** `$1x` names the group `1x`, not group 1 and an x. A group that does not exist gives nothing. */
function expand(template: string, { names }: Pattern, { groups }: Match): string {
  let length = 0;
  return template.replaceAll(
    /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu,
    (_: string, braced?: string, bare?: string) => {
      const name = braced ?? bare;
      if (name === undefined) return "$";
      const text = groups[/^(0|[1-9]\d*)$/.test(name) ? Number(name) : names.indexOf(name) + 1 || -1] ?? "";
      checkLimit("stringSize", (length += text.length));
      return text;
    },
  );
}

/** `replace` with a search text between slashes. */
function replace([text, search, replacement]: readonly [string, string, string], caller: Caller): string {
  const pattern = compile(search.slice(1, -1), caller);
  let [result, copied] = ["", 0];
  for (const match of matchesOf(pattern, text, caller)) {
    caller.work.budget.spend(replacement.length);
    result += text.slice(copied, match.start) + expand(replacement, pattern, match);
    checkLimit("stringSize", result.length);
    copied = match.end;
  }
  return result + text.slice(copied);
}

const PARAMS = [param("pattern", STRING), param("string", STRING)];

export const FUNCTIONS: Family = {
  regex: builtin<[StringValue, StringValue]>({
    params: PARAMS,
    returns: matchType,
    run([source, text], call) {
      const pattern = compile(source.value, call);
      const [match] = matchesOf(pattern, text.value, call);
      return match ? matchValue(pattern, match.groups) : refuse("the pattern matches no part of the string");
    },
  }),
  regexall: builtin<[StringValue, StringValue]>({
    params: PARAMS,
    returns: (args, caller) => listType(matchType(args, caller)),
    run([source, text], call) {
      const pattern = compile(source.value, call);
      const matches = Array.from(matchesOf(pattern, text.value, call), ({ groups }) => matchValue(pattern, groups));
      return listValue(matches, matchValue(pattern).type);
    },
  }),
  replace: textFunction(["str", "substr", "replace"], replace),
};
