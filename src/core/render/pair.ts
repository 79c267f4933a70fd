import { compareText, pathTo, type Path, type PathStep } from "../base/index.ts";
import { entriesIn, isSequence, partAt, type Value } from "../values/index.ts";

export type Side = "before" | "after";

/** What happens to one part of a resource. */
export type Edit = "keep" | "create" | "delete" | "update";

/** One part of a resource on both sides of a change. A side that lacks the part has nothing here. */
export interface Pair {
  readonly before: Value | undefined;
  readonly after: Value | undefined;
  /** The paths that force replacement, from here down. */
  readonly forced: readonly Path[];
  /** In the note on drift, the paths from here down whose changes are shown. Absent where all are. */
  readonly relevant?: readonly Path[];
  readonly parent?: Pair;
  readonly beforeStep?: PathStep;
  readonly afterStep?: PathStep;
  /** It lies in the JSON text of a string, where no path leads. */
  readonly embedded?: boolean;
}

export const NO_PATHS: readonly Path[] = [];
const NO_ITEMS: readonly Value[] = [];
const NO_ENTRIES: ReadonlyMap<string, Value> = new Map();

export function partOf(pair: Pair, beforeStep: PathStep | undefined, afterStep: PathStep | undefined): Pair {
  const before = pair.before && beforeStep !== undefined ? partAt(pair.before, beforeStep) : undefined;
  const relevant = pair.relevant && relevantUnder(pair, beforeStep ?? afterStep);
  return {
    before,
    after:
      relevant?.length === 0
        ? before
        : pair.after && afterStep !== undefined
          ? partAt(pair.after, afterStep)
          : undefined,
    relevant,
    forced: pair.forced.length === 0 ? NO_PATHS : pathsUnder(pair.forced, beforeStep ?? afterStep),
    parent: pair,
    beforeStep,
    afterStep,
    embedded: pair.embedded,
  };
}

export function memberOf(pair: Pair, step: PathStep): Pair {
  return partOf(pair, step, step);
}

/** Elements of a set or of a list of plain values have no fixed place, so where one is relevant, all are. */
function relevantUnder({ relevant = [], before, after }: Pair, step: PathStep | undefined): Path[] | undefined {
  const type = (before ?? after)?.type;
  const isUnplaced = type?.kind === "set" || (type?.kind === "list" && type.element.kind !== "object");
  const isWhole = relevant.some((path) => path.length === 0) || (relevant.length > 0 && isUnplaced);
  return isWhole || relevant.length === 0 ? undefined : pathsUnder(relevant, step);
}

function pathsUnder(paths: readonly Path[], step: PathStep | undefined): Path[] {
  return paths.filter((path) => path.length > 0 && String(path[0]) === String(step)).map((path) => path.slice(1));
}

/** The same place, with other values. */
export function withSides(pair: Pair, before: Value | undefined, after: Value | undefined): Pair {
  const { forced, relevant, parent, beforeStep, afterStep, embedded } = pair;
  return { before, after, relevant, forced, parent, beforeStep, afterStep, embedded };
}

/** What a string's JSON text holds. */
export function embeddedIn(pair: Pair, before: Value | undefined, after: Value | undefined): Pair {
  return { before, after, forced: pair.forced, parent: pair, embedded: true };
}

export function forcesReplacement(pair: Pair): boolean {
  return pair.forced.length > 0 && pair.forced.some((path) => path.length === 0);
}

export function pathOf(pair: Pair, side: Side): Path {
  const { parent, beforeStep, afterStep } = pair;
  if (!parent) return [];
  if (pair.embedded) return pathOf(parent, side);
  const step = (side === "before" ? (beforeStep ?? afterStep) : (afterStep ?? beforeStep))!;
  return pathTo(pathOf(parent, side), step);
}

export function isNull(value: Value | undefined): boolean {
  return value === undefined || value.kind === "null";
}

export function isEmptyString(value: Value | undefined): boolean {
  return value?.kind === "string" && value.value === "";
}

export function itemsOf(value: Value | undefined): readonly Value[] {
  return value && isSequence(value) ? value.items : NO_ITEMS;
}

export function entriesOf(value: Value | undefined): ReadonlyMap<string, Value> {
  return entriesIn(value) ?? NO_ENTRIES;
}

/** The keys of both sides, in printed order. */
export function keysOf(pair: Pair): string[] {
  const [before, after] = [entriesOf(pair.before), entriesOf(pair.after)];
  if (before.size === 0) return [...after.keys()];
  const added = [...after.keys()].filter((key) => !before.has(key));
  return added.length === 0 ? [...before.keys()] : [...before.keys(), ...added].toSorted(compareText);
}

/** The elements of both sides, each with the one at its own position. */
export function byPosition(pair: Pair): Pair[] {
  const [before, after] = [itemsOf(pair.before), itemsOf(pair.after)];
  return (before.length > after.length ? before : after).map((_, index) => memberOf(pair, index));
}
