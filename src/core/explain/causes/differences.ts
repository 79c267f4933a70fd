import { formatPath, pathTo, type Path } from "../../base/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import {
  formatNumber,
  holdsMark,
  isRecord,
  isSensitive,
  isSequence,
  keyedPartsOf,
  partAt,
  stringValue,
  tupleValue,
  valueAt,
  valueFromJson,
  visitDeep,
  type Value,
} from "../../values/index.ts";
import { alike, fingerprint, isEmpty, matchUp } from "../read/compare.ts";

/** The smallest part in which two values differ. A side that lacks the part has nothing here. */
export interface Difference {
  /** Positions are those of the new value, or of the old one for what is removed. */
  readonly path: Path;
  /** The way on from there, if `path` leads to a string that holds JSON. */
  readonly inside?: Path;
  /** `before` and `after` are lines of the string, not all of it. */
  readonly isLine?: boolean;
  readonly before?: Value;
  readonly after?: Value;
  /** One side is null where the other is empty, `false` or 0. */
  readonly isFaint?: boolean;
  /** Set where the data is the same: only the order of the elements differs, or only the sensitive mark. */
  readonly only?: "order" | "sensitivity";
}

type Spot = Pick<Difference, "path" | "inside">;

/** For each attribute. The first few say all that a reader can take in, and lead to the same causes as the rest. */
const MOST_DIFFERENCES = 24;

/** How the two sides of a change differ. Null and empty count as the same. Nothing sensitive is looked into. */
export function differencesOf({
  before,
  after,
  unfinished,
}: Pick<ResourceChange, "before" | "after" | "unfinished">): Difference[] {
  if (!isRecord(before) || !isRecord(after)) return [];
  return [...new Set([...after.entries.keys(), ...before.entries.keys()])].flatMap((name) =>
    differencesBetween(before.entries.get(name), after.entries.get(name), [name], undefined, unfinished),
  );
}

export function differencesBetween(
  old: Value | undefined,
  fresh: Value | undefined,
  path: Path,
  inside?: Path,
  unfinished: readonly Value[] = [],
): Difference[] {
  const found: Difference[] = [];
  const note = (at: Spot, before: Value | undefined, after: Value | undefined, more?: Partial<Difference>): void => {
    if (found.length < MOST_DIFFERENCES)
      found.push({ path: at.path, inside: at.inside, before: present(before), after: present(after), ...more });
  };
  const into = (at: Spot, step: string | number): Spot =>
    at.inside ? { path: at.path, inside: pathTo(at.inside, step) } : { path: pathTo(at.path, step), inside: undefined };

  const compare = (at: Spot, before: Value | undefined, after: Value | undefined): void => {
    if (before === after || found.length >= MOST_DIFFERENCES) return;
    if (alike(before, after)) {
      if (!isEmpty(after) && holdsMark(before!, "sensitive") !== holdsMark(after!, "sensitive"))
        note(at, before, after, { only: "sensitivity" });
    } else if ([before, after].some((side) => side && (isSensitive(side) || side.kind === "unknown")))
      note(at, before, after);
    else if (after && isRecord(after) && (isEmpty(before) || isRecord(before!))) compareEntries(at, before, after);
    else if (before && isRecord(before) && !present(after) && at.path.length === 1 && !at.inside)
      compareEntries(at, before, after);
    else if ([before, after].every((side) => !present(side) || isSequence(side!))) compareItems(at, before, after);
    // A policy writes a list of one element as the element alone.
    else if (at.inside && before && after && isSequence(before) !== isSequence(after))
      compareItems(at, asList(before), asList(after));
    else if (before?.kind !== "string" || after?.kind !== "string" || !compareTexts(at, before.value, after.value))
      note(at, before, after);
  };

  const compareEntries = (at: Spot, before: Value | undefined, after: Value | undefined): void => {
    const keys = [after, before].flatMap((side) => (side && isRecord(side) ? [...side.entries.keys()] : []));
    const cutShort = [before, after].find((side) => side && unfinished.includes(side));
    for (const key of new Set(keys))
      if (!cutShort || partAt(cutShort, key))
        compare(into(at, key), before && partAt(before, key), after && partAt(after, key));
  };

  const compareItems = (at: Spot, before: Value | undefined, after: Value | undefined): void => {
    const [olds, news] = [itemsOf(before), itemsOf(after)];
    const { removed, added } = unmatched(olds.map(fingerprint), news.map(fingerprint));
    if (removed.length + added.length === 0) {
      if (!at.inside && !alike(before, after)) note(at, before, after, { only: "order" });
      return;
    }
    for (let turn = 0; turn < Math.max(removed.length, added.length); turn++) {
      const [from, to] = [removed[turn], added[turn]];
      const [was, is] = [olds[from ?? -1], news[to ?? -1]];
      if (was && is) compare(into(at, to!), was, is);
      else note(into(at, to ?? from!), was, is);
    }
  };

  /** False if the strings have no structure, or differ in none of it. */
  const compareTexts = (at: Spot, before: string, after: string): boolean => {
    const count = found.length;
    const [was, is] = at.inside ? [] : [documentIn(before), documentIn(after)];
    if (was && is) compare({ path: at.path, inside: [] }, was, is);
    else if (/\n./.test(before + after) && before.replaceAll(/\s/g, "") !== after.replaceAll(/\s/g, "")) {
      const [olds, news] = [before.split(/\r?\n/), after.split(/\r?\n/)];
      const { removed, added } = unmatched(olds, news);
      const line = (text: string | undefined): Value | undefined =>
        text === undefined ? undefined : stringValue(text.trim());
      for (let turn = 0; turn < Math.max(removed.length, added.length); turn++)
        note(at, line(olds[removed[turn] ?? -1]), line(news[added[turn] ?? -1]), { isLine: true });
    }
    return found.length > count;
  };

  compare({ path, inside }, old, fresh);
  return found;
}

/** Where one side is null and the other empty. They count only in a change that has no other difference to go by. */
export function faintDifferences(before: Value | undefined, after: Value | undefined, path: Path = []): Difference[] {
  const [was, is] = [present(before), present(after)];
  if (!was !== !is) return isEmpty(was ?? is) ? [{ path, before: was, after: is, isFaint: true }] : [];
  if (!was || !is || isSensitive(was) || isSensitive(is)) return [];
  const steps = new Set([...keyedPartsOf(is), ...keyedPartsOf(was)].map(([step]) => step));
  return [...steps]
    .flatMap((step) => faintDifferences(partAt(was, step), partAt(is, step), [...path, step]))
    .slice(0, MOST_DIFFERENCES);
}

function present(value: Value | undefined): Value | undefined {
  return value?.kind === "null" ? undefined : value;
}

function itemsOf(value: Value | undefined): readonly Value[] {
  return value && isSequence(value) ? value.items : [];
}

function asList(value: Value): Value {
  return isSequence(value) ? value : tupleValue([value]);
}

function unmatched(olds: readonly string[], news: readonly string[]): { removed: number[]; added: number[] } {
  const matches = matchUp(olds, news);
  const kept = new Set(matches);
  return {
    removed: [...olds.keys()].filter((index) => !kept.has(index)),
    added: [...news.keys()].filter((index) => matches[index] === undefined),
  };
}

/** The object or array that a string holds as JSON. */
export function documentIn(text: string): Value | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return valueFromJson(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Apart from order, empty members, and a list of one element in place of the element. */
export function isSameDocument(a: Value, b: Value): boolean {
  return differencesBetween(a, b, [], []).length === 0;
}

/** The part of a whole object that is at the place of a difference. */
export function partIn(object: Value, { path, inside }: Spot): Value | undefined {
  const part = valueAt(object, path);
  const document = inside && part?.kind === "string" ? documentIn(part.value) : undefined;
  return inside ? document && valueAt(document, inside) : part;
}

/** `tags.Name`, or `Statement[1].Action in policy`. The position of an element that comes or goes is left out. */
export function placeName({ path, inside, before, after }: Difference): string {
  const shorten = (steps: Path): Path =>
    typeof steps.at(-1) === "number" && !(before && after) ? steps.slice(0, -1) : steps;
  return inside && shorten(inside).length > 0
    ? `${formatPath(shorten(inside))} in ${formatPath(path)}`
    : formatPath(shorten(path));
}

/** A string, number or bool as text. */
export function scalarText(value: Value | undefined): string | undefined {
  return value?.kind === "number"
    ? formatNumber(value.value)
    : value && "value" in value
      ? String(value.value)
      : undefined;
}

const MOST_LEAVES = 200;

export function leavesOf(value: Value | undefined): string[] {
  const leaves: string[] = [];
  if (!value) return leaves;
  visitDeep(value, (part) => {
    const text = scalarText(part);
    if (text) leaves.push(text);
    return leaves.length < MOST_LEAVES;
  });
  return leaves;
}

const TAGS = /^(?:\w+_)?(?:tags?|labels)(?:_all)?$|^tag_specifications$/;

export function isTag({ path }: Pick<Difference, "path">): boolean {
  return path.some((step, depth) => depth <= 2 && TAGS.test(String(step)) && (depth === 0 || path[0] === "metadata"));
}
