import { checkLimit, Row } from "../base/index.ts";
import { isCollectionType, isPrimitiveType, type Type } from "./type.ts";
import { partTypes } from "./unify.ts";
import type { Mark, Value } from "./value.ts";

/** What a walk over the whole of a value would find. A part that is shared counts each time it appears. */
export interface ValueSummary {
  /** In parts, with long strings counting for more: about the work of visiting or printing the value. */
  readonly size: number;
  /** Only the parts that hold something: about the lines that a plan prints for the value. */
  readonly lines: number;
  readonly depth: number;
  readonly marks: readonly Mark[] | undefined;
  readonly hasUnknown: boolean;
  /** In a list, set or tuple. */
  readonly hasNullItem: boolean;
}

const LEAF: ValueSummary = { size: 1, lines: 1, depth: 0, marks: undefined, hasUnknown: false, hasNullItem: false };
const NOTHING: ValueSummary = { size: 1, lines: 0, depth: 0, marks: undefined, hasUnknown: false, hasNullItem: false };
const NO_PRIMITIVES: ValueSummary = {
  size: 2,
  lines: 0,
  depth: 1,
  marks: undefined,
  hasUnknown: false,
  hasNullItem: false,
};
const UNKNOWN_LEAF: ValueSummary = {
  size: 1,
  lines: 1,
  depth: 0,
  marks: undefined,
  hasUnknown: true,
  hasNullItem: false,
};

/** Smaller values are quicker to walk again than to remember. */
const WORTH_KEEPING = 32;

/** Keyed by the items or entries, which survive when a value is copied to take a mark or an origin. */
const kept = new WeakMap<object, ValueSummary>();

export function joinMarks(a: ValueSummary["marks"], b: ValueSummary["marks"]): ValueSummary["marks"] {
  if (a === b || !b?.length) return a;
  return a?.length ? union(a, b) : b;
}

function union(a: readonly Mark[], b: readonly Mark[]): readonly Mark[] {
  const added = b.filter((mark) => !a.includes(mark));
  return added.length === 0 ? a : [...a, ...added];
}

export function summaryOf(value: Value): ValueSummary {
  const inside = summariseInside(value);
  if (!value.marks) return inside;
  const { size, lines, depth, marks, hasUnknown, hasNullItem } = inside;
  return { size, lines, depth, marks: joinMarks(value.marks, marks), hasUnknown, hasNullItem };
}

function summariseInside(value: Value): ValueSummary {
  switch (value.kind) {
    case "string":
      return value.value.length < 64
        ? LEAF
        : {
            size: value.value.length >> 4,
            lines: value.value.length >> 6,
            depth: 0,
            marks: undefined,
            hasUnknown: false,
            hasNullItem: false,
          };
    case "number":
    case "bool":
      return LEAF;
    case "null":
      return summariseType(value.type);
    case "unknown": {
      const { size, depth } = summariseType(value.type);
      return size === 1
        ? UNKNOWN_LEAF
        : { size, lines: 1, depth, marks: undefined, hasUnknown: true, hasNullItem: false };
    }
    case "map":
    case "object":
      if (value.entries.size === 0) return summariseType(value.type);
      return value.entries instanceof Row ? value.entries.summary(summariseEach) : summariseParts(value.entries);
    default:
      return value.items.length > 0 ? summariseParts(value.items) : summariseType(value.type);
  }
}

function summariseParts(parts: readonly Value[] | ReadonlyMap<string, Value>): ValueSummary {
  let whole = kept.get(parts);
  if (whole) return whole;
  whole = "get" in parts ? summariseEach([...parts.values()]) : summariseEach(parts, true);
  if (whole.size >= WORTH_KEEPING) kept.set(parts, whole);
  return whole;
}

function summariseEach(parts: readonly Value[], areItems: boolean = false): ValueSummary {
  let size = 1;
  let lines = 1;
  let depth = 0;
  let marks: ValueSummary["marks"];
  let hasUnknown = false;
  let hasNullItem = false;
  for (let index = 0; index < parts.length; index++) {
    const found = summaryOf(parts[index]!);
    size += found.size;
    lines += found.lines;
    if (found.depth >= depth) depth = found.depth + 1;
    if (found.marks) marks = joinMarks(marks, found.marks);
    hasUnknown ||= found.hasUnknown;
    hasNullItem ||= found.hasNullItem || (areItems && parts[index]!.kind === "null");
  }
  return { size, lines, depth, marks, hasUnknown, hasNullItem };
}

/** A value with no parts can still have a vast type. */
function summariseType(type: Type): ValueSummary {
  if (type.kind === "dynamic" || isPrimitiveType(type)) return NOTHING;
  if (isCollectionType(type)) {
    const { size, depth } = summariseType(type.element);
    if (depth === 0) return NO_PRIMITIVES;
    return { size: size + 1, lines: 0, depth: depth + 1, marks: undefined, hasUnknown: false, hasNullItem: false };
  }
  let whole = kept.get(type);
  if (!whole) {
    const parts = partTypes(type).map(summariseType);
    const size = parts.reduce((sum, part) => sum + part.size, 1);
    const depth = parts.reduce((deepest, part) => Math.max(deepest, part.depth + 1), 0);
    kept.set(type, (whole = { size, lines: 0, depth, marks: undefined, hasUnknown: false, hasNullItem: false }));
  }
  return whole;
}

/** Refuses a value that is small in memory only because it shares its parts, or that is too deep to walk. */
export function checkSize(value: Value): void {
  const { size, depth } = summariseInside(value);
  checkLimit("valueSize", size);
  checkLimit("nesting", depth);
}
