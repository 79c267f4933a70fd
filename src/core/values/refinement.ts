import { compareNumbers } from "./arithmetic.ts";
import { countValue, listValue, mapValue, numberValue, unknownValue } from "./build.ts";
import { annotated, withRefinement } from "./copy.ts";
import { graphemes } from "./graphemes.ts";
import { withMarks } from "./marks.ts";
import { hasKnownLength } from "./parts.ts";
import { setValue } from "./set.ts";
import { isCollectionType, NUMBER } from "./type.ts";
import { partTypes } from "./unify.ts";
import { isRecord, isSequence, type Bound, type Refinement, type Value } from "./value.ts";

export function isNeverNull(value: Value): boolean {
  return value.kind === "unknown" ? (value.refinement?.notNull ?? false) : value.kind !== "null";
}

/** The least and the greatest that a number may be. */
export function boundsOf(value: Value): readonly [lower: Bound, upper: Bound] {
  const exact = value.kind === "number" ? { value: value.value, inclusive: true } : undefined;
  const { lower = exact, upper = exact } = (value.kind === "unknown" && value.refinement) || {};
  return [lower ?? { value: -Infinity, inclusive: false }, upper ?? { value: Infinity, inclusive: false }];
}

/** The fewest and the most elements that a collection may have. */
export function lengthBoundsOf(value: Value): readonly [least: number, most: number] {
  if (value.kind === "unknown") return [value.refinement?.minLength ?? 0, value.refinement?.maxLength ?? Infinity];
  const length = isSequence(value) ? value.items.length : isRecord(value) ? value.entries.size : undefined;
  return length !== undefined && hasKnownLength(value) ? [length, length] : [0, Infinity];
}

/** The unmarked length of a collection, tuple or object: if it is unknown, with its bounds as a refinement. */
export function lengthOf(value: Value): Value {
  if (!isCollectionType(value.type)) return countValue(partTypes(value.type).length);
  const [least, most] = value.kind === "set" ? [1, value.items.length] : lengthBoundsOf(value);
  if (hasKnownLength(value)) return countValue(most);
  const upper = { value: most === Infinity ? MOST_ELEMENTS : most, inclusive: true };
  return unknownValue(NUMBER, undefined, { notNull: true, lower: { value: least, inclusive: true }, upper });
}

/** Go's largest integer. */
const MOST_ELEMENTS = { mantissa: 2n ** 63n - 1n, exponent: 0, precision: 64 };

/** Adds to what is known about an unknown. A known value, or one without a type, is left as it is. */
export function refine(value: Value, refinement: Refinement): Value {
  if (value.kind !== "unknown" || value.type.kind === "dynamic") return value;
  return withRefinement(value, value.refinement ? { ...value.refinement, ...refinement } : refinement);
}

/** An unknown whose refinement leaves one number, or one length, becomes that number or a collection of that length. */
export function settled(value: Value): Value {
  if (value.kind !== "unknown" || !value.refinement?.notNull) return value;
  const { type, marks, origin, cause } = value;
  const { lower, upper, minLength = 0, maxLength } = value.refinement;
  if (lower?.inclusive && upper?.inclusive && compareNumbers(lower.value, upper.value) === 0) {
    return withMarks(numberValue(lower.value, origin), marks);
  }
  if (!isCollectionType(type) || minLength !== maxLength) return value;
  if (type.kind !== "list" && minLength > (type.kind === "set" ? 1 : 0)) return value;
  const items = Array.from({ length: minLength }, () => unknownValue(type.element, cause));
  const known =
    type.kind === "map"
      ? mapValue([], type.element)
      : (type.kind === "set" ? setValue : listValue)(items, type.element);
  return annotated(known, marks, origin);
}

/** What follows a known start may combine with its last character, so that is dropped unless it is punctuation. */
export function safePrefix(start: string): string {
  const text = start.normalize();
  // Unless the text ends in a letter that takes accents, Terraform's search for a safe end stops at a line end.
  if (/[\r\n]/.test(text) && !/[A-PR-Za-pr-z<=>]$/.test(text)) return text.slice(0, text.search(/[\r\n]/));
  if (/[-_:;/\\,.(){}[\]|?!~ \t@#$%^&*+"']$/.test(text)) return text;
  return graphemes(text).slice(0, -1).join("");
}
