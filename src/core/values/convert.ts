import { formatPath, goQuote, pathTo, type Path, type Work } from "../base/index.ts";
import {
  boolValue,
  elementTypeOf,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  recordValue,
  stringValue,
  tupleValue,
  unknownValue,
} from "./build.ts";
import { annotated, withOrigin, withRefinement, withType } from "./copy.ts";
import { formatNumber, parseNumber } from "./decimal.ts";
import type { ValueEvent } from "./events.ts";
import { unmarked, withMarks } from "./marks.ts";
import { mismatch } from "./mismatch.ts";
import { hasKnownLength, keyedPartsOf, partsOf, unknownsIn, valueAt } from "./parts.ts";
import { setValue } from "./set.ts";
import {
  isCollectionType,
  objectType,
  sameType,
  STRING,
  tupleType,
  withoutOptional,
  type CollectionType,
  type ObjectType,
  type Type,
} from "./type.ts";
import { canConvert, elementTarget, partTypes, unify } from "./unify.ts";
import { isRecord, isSequence, type RecordValue, type Refinement, type UnknownValue, type Value } from "./value.ts";

export type Converted = { readonly ok: true; readonly value: Value } | ({ readonly ok: false } & Failure);

export interface Failure {
  /** To the part at fault. */
  readonly path: Path;
  readonly wanted: Type;
  /** Names the part, as in `element 0: string required, but have list of string`. */
  readonly message: string;
}

/** In units of work: finding the shortest decimal for 512 bits is slow. */
const PRINTING_A_FRACTION = 3000;

interface Context {
  readonly work: Work<ValueEvent>;
  /** The target type was picked by unification, not asked for. */
  readonly unified: boolean;
}

/**
 * Converts as Terraform does for an argument, a variable or a function's parameter. Marks, origins and causes stay
 * with the parts that had them. Pass `unified` when the type came from `unify`.
 */
export function convert(value: Value, to: Type, work: Work<ValueEvent>, unified: boolean = false): Converted {
  if (to.kind === "dynamic" || sameType(value.type, to)) return { ok: true, value };
  const result = canConvert(value.type, to) ? convertPart(value, to, [], { work, unified }) : mismatch(value.type, to);
  if ("kind" in result) return { ok: true, value: result };
  const { path, wanted: partWanted, message } = result;
  work.trace?.(
    { kind: "conversion-failed", value, wanted: to, path, part: valueAt(value, path) ?? value, partWanted, message },
    work.site,
  );
  return { ok: false, ...result };
}

function failure(path: Path, wanted: Type, problem: string): Failure {
  return { path, wanted, message: path.length > 0 ? `${formatPath(path)}: ${problem}` : problem };
}

/** The types are known to be convertible; the value may still not be. */
function convertPart(value: Value, to: Type, path: Path, context: Context): Value | Failure {
  context.work.budget.spend(1);
  if (to.kind === "dynamic" || sameType(value.type, to)) return value;
  const { marks, origin } = value;
  if (value.kind === "null") return annotated(nullValue(resultType(value.type, to)), marks, origin);
  if (value.kind === "unknown")
    return withRefinement(withType(value, resultType(value.type, to)), keptRefinement(value, to));
  const result = convertKnown(value, to, path, context);
  if (!("kind" in result)) return result;
  const converted = withMarks(withOrigin(result, origin), marks);
  if ("value" in value) {
    context.work.trace?.(
      { kind: "primitive-converted", path, from: value, to: converted, unified: context.unified },
      context.work.site,
    );
  }
  return converted;
}

function convertKnown(value: Value, to: Type, path: Path, context: Context): Value | Failure {
  if (value.kind === "number" && typeof value.value !== "number") context.work.budget.spend(PRINTING_A_FRACTION);
  if (value.kind === "number") return stringValue(Object.is(value.value, -0) ? "-0" : formatNumber(value.value));
  if (value.kind === "bool") return stringValue(String(value.value));
  if (value.kind === "string" && to.kind === "number") {
    const parsed = parseNumber(value.value);
    return parsed === undefined ? failure(path, to, "a number is required") : numberValue(parsed);
  }
  if (value.kind === "string") {
    if (/^(true|1|false|0)$/.test(value.value)) return boolValue(/^(true|1)$/.test(value.value));
    return failure(
      path,
      to,
      `a bool is required${/^(true|false)$/i.test(value.value) ? ", written in lower case" : ""}`,
    );
  }
  if (isRecord(value) && to.kind === "object") return toObject(value, to, path, context);
  if (isCollectionType(to)) return toCollection(value, to, path, context);
  const wanted = partTypes(to);
  const parts = convertEach([...keyedPartsOf(value)], (step) => wanted[step as number]!, path, context);
  return Array.isArray(parts) ? tupleValue(parts.map(([, part]) => part)) : parts;
}

type Parts = (readonly [string | number, Value])[];

function convertEach(
  parts: Parts,
  wanted: (step: string | number) => Type,
  path: Path,
  context: Context,
): Parts | Failure {
  const converted: Parts = [];
  for (const [step, part] of parts) {
    const result = convertPart(part, wanted(step), pathTo(path, step), context);
    if (!("kind" in result)) return result;
    converted.push([step, result]);
  }
  return converted;
}

/** Attributes that the type does not name are dropped, silently. */
function toObject(value: RecordValue, to: ObjectType, path: Path, context: Context): Value | Failure {
  const entries = new Map<string, Value>();
  for (const [name, wanted] of to.attributes) {
    const given = value.entries.get(name);
    if (!given && !to.optional?.has(name))
      return failure(path, to, `the map has no element for the required attribute ${goQuote(name)}`);
    if (given && value.kind === "map" && !canConvert(given.type, wanted)) {
      return failure(pathTo(path, name), wanted, mismatch(given.type, wanted).message);
    }
    const result = given ? convertPart(given, wanted, pathTo(path, name), context) : nullValue(withoutOptional(wanted));
    if (!("kind" in result)) return result;
    entries.set(name, result);
  }
  return objectValue(entries);
}

function toCollection(value: Value, to: CollectionType, path: Path, context: Context): Value | Failure {
  if (to.kind === "list" && isSequence(value) && !hasKnownLength(value)) {
    const from = unknownsIn(value).flatMap(({ unknown }) => unknown.cause ?? []);
    return unknownValue(resultType(value.type, to), { reason: "derived", range: value.origin?.range, from });
  }
  // Tags are written as an object of strings, and most resources have them.
  if (
    to.kind === "map" &&
    to.element === STRING &&
    isRecord(value) &&
    [...partsOf(value)].every(({ type }) => type === STRING)
  ) {
    context.work.budget.spend(value.entries.size);
    return recordValue("map", to, value.entries);
  }
  const target = elementTarget(value.type, to.element)!;
  const picked = { work: context.work, unified: true };
  let parts = convertEach([...keyedPartsOf(value)], () => target, path, target === to.element ? context : picked);
  // An `any` deeper in the element type leaves the elements unlike, until they too are unified.
  if (Array.isArray(parts) && !areAlike(parts) && to.kind !== "set") {
    const shared = unify(parts.map(([, part]) => part.type));
    if (shared) parts = convertEach(parts, () => shared, path, picked);
  }
  if (!Array.isArray(parts)) return parts;
  if (!areAlike(parts)) return failure(path, to, `all ${to.kind} elements must have the same type`);
  // Going into a set, or out of a list or set, a null forgets that it was sensitive.
  const forgets = to.kind === "set" || value.kind === "list" || value.kind === "set";
  const items = parts.map(([, part]) => (forgets && part.kind === "null" ? unmarked(part, "sensitive") : part));
  const element = elementTypeOf(
    items,
    target.kind === "dynamic" && isCollectionType(value.type) ? value.type.element : withoutOptional(target),
  );
  if (to.kind === "map") return mapValue(parts as [string, Value][], element);
  return to.kind === "set" ? setValue(items, element, context.work, path) : listValue(items, element);
}

function areAlike(parts: Parts): boolean {
  const type = elementTypeOf(parts.map(([, part]) => part));
  return parts.every(([, part]) => part.type.kind === "dynamic" || sameType(part.type, type));
}

/** The wanted type, with each `any` in it filled from the given type where that can tell. */
export function resultType(from: Type, to: Type): Type {
  if (to.kind === "dynamic") return from;
  if (from.kind === "dynamic") return withoutOptional(to);
  if (isCollectionType(to)) {
    const element = unify(partTypes(from));
    return element ? { kind: to.kind, element: resultType(element, to.element) } : withoutOptional(to);
  }
  if (to.kind === "tuple")
    return tupleType(to.elements.map((wanted, index) => resultType(partTypes(from)[index] ?? wanted, wanted)));
  if (to.kind !== "object") return to;
  const given = (name: string): Type | undefined =>
    from.kind === "object" ? from.attributes.get(name) : partTypes(from)[0];
  return objectType(
    new Map(
      [...to.attributes].map(([name, wanted]) => [name, resultType(given(name) ?? withoutOptional(wanted), wanted)]),
    ),
  );
}

/** Not being null survives any conversion, and a length does unless a set may merge elements. */
function keptRefinement({ type, refinement }: UnknownValue, to: Type): Refinement | undefined {
  const notNull = refinement?.notNull;
  if (!isCollectionType(to) || type.kind === "dynamic") return notNull ? { notNull } : undefined;
  const fixed = isCollectionType(type) ? undefined : partTypes(type).length;
  const least = fixed ?? refinement?.minLength;
  return { notNull, minLength: to.kind === "set" && least ? 1 : least, maxLength: fixed ?? refinement?.maxLength };
}
