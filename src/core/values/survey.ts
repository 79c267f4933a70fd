import { checkLimit } from "../base/index.ts";
import type { Type } from "./type.ts";
import { partTypes } from "./unify.ts";
import { isRecord, isSequence, type Mark, type Value } from "./value.ts";

/** What a walk over the whole of a value would find. A part that is shared counts each time it appears. */
export interface Survey {
  /** In parts, with long strings counting for more: about the work of visiting or printing the value. */
  readonly size: number;
  readonly depth: number;
  readonly marks: readonly Mark[] | undefined;
  readonly hasUnknown: boolean;
}

const LEAF: Survey = { size: 1, depth: 0, marks: undefined, hasUnknown: false };

/** Smaller values are quicker to walk again than to remember. */
const WORTH_KEEPING = 32;

/** Keyed by the items or entries, which survive when a value is copied to take a mark or an origin. */
const kept = new WeakMap<object, Survey>();

export function joinMarks(a: Survey["marks"], b: Survey["marks"]): Survey["marks"] {
  if (a === b || !b?.length) return a;
  if (!a?.length) return b;
  const added = b.filter((mark) => !a.includes(mark));
  return added.length === 0 ? a : [...a, ...added];
}

export function survey(value: Value): Survey {
  const inside = surveyInside(value);
  return value.marks ? { ...inside, marks: joinMarks(value.marks, inside.marks) } : inside;
}

function surveyInside(value: Value): Survey {
  if (value.kind === "string") return value.value.length < 64 ? LEAF : { ...LEAF, size: value.value.length >> 4 };
  if (value.kind === "unknown") return { ...surveyType(value.type), hasUnknown: true };
  if (isSequence(value) && value.items.length > 0) return surveyParts(value.items, value.items, survey);
  if (isRecord(value) && value.entries.size > 0) return surveyParts(value.entries, value.entries.values(), survey);
  return surveyType(value.type);
}

/** A value with no parts can still have a vast type. */
function surveyType(type: Type): Survey {
  if (type.kind === "object") return surveyParts(type, type.attributes.values(), surveyType);
  return "element" in type || type.kind === "tuple" ? surveyParts(type, partTypes(type), surveyType) : LEAF;
}

function surveyParts<Part>(key: object, parts: Iterable<Part>, surveyPart: (part: Part) => Survey): Survey {
  const known = kept.get(key);
  if (known) return known;
  const whole = { ...LEAF };
  for (const part of parts) {
    const { size, depth, marks, hasUnknown } = surveyPart(part);
    whole.size += size;
    whole.depth = Math.max(whole.depth, depth + 1);
    whole.marks = joinMarks(whole.marks, marks);
    whole.hasUnknown ||= hasUnknown;
  }
  if (whole.size >= WORTH_KEEPING) kept.set(key, whole);
  return whole;
}

/** Refuses a value that is small in memory only because it shares its parts, or that is too deep to walk. */
export function checkSize(value: Value): void {
  const { size, depth } = surveyInside(value);
  checkLimit("valueSize", size);
  checkLimit("nesting", depth);
}
