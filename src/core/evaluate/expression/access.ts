import { goQuote, type Problem, type Range } from "../../base/index.ts";
import { keyOf, type Index, type Step, type Traversal } from "../../syntax/index.ts";
import {
  assumedMarks,
  DYNAMIC,
  formatNumber,
  isRecord,
  isSensitive,
  isSequence,
  isWhole,
  joinMarks,
  marksOf,
  NUMBER,
  partAt,
  partTypes,
  signOf,
  STRING,
  typeName,
  withMarks,
  type NumberValue,
  type Type,
  type Value,
} from "../../values/index.ts";
import { readThrough } from "./causes.ts";
import type { Evaluator } from "./evaluator.ts";
import { givenAs } from "./misfit.ts";
import { boundValue } from "./scope.ts";

export function evaluateTraversal(traversal: Traversal, evaluator: Evaluator): Value {
  const { scope } = evaluator;
  const bound = boundValue(scope, traversal.root);
  if (bound) return followSteps(bound, traversal.steps, traversal.rootRange, evaluator);
  if (scope.constant) {
    const detail = "Only a fixed value can stand here, so it cannot refer to anything. For text, use quotes.";
    return evaluator.fail("Variables not allowed", detail, traversal.rootRange);
  }
  const { value, rest, address, diagnostics } = scope.resolve(traversal);
  if (diagnostics) evaluator.run.firm.push(...diagnostics.filter(({ severity }) => severity === "error"));
  const { file, start } = traversal.range;
  const result =
    rest.length === 0 ? value : followSteps(value, rest, { file, start, end: rest[0]!.range.start }, evaluator);
  return result.kind === "unknown" && address ? readThrough(result, address, rest, traversal.range) : result;
}

/** `start` is where the value that the steps begin from is written. */
export function followSteps(value: Value, steps: readonly Step[], start: Range, evaluator: Evaluator): Value {
  let reached = value;
  const { work } = evaluator;
  for (let index = 0; index < steps.length; index++) {
    const step = steps[index]!;
    const name = work.trace && isRecord(reached) ? keyOf(step) : undefined;
    if (typeof name === "string" && !partAt(reached, name))
      work.trace?.({ kind: "name-missed", range: step.range, name, value: reached }, work.site);
    reached =
      step.kind === "attribute"
        ? attributeOf(reached, step.name, step.range, evaluator)
        : elementOf(reached, evaluator.value(step.key), step.range, start, evaluator);
  }
  return reached;
}

export function evaluateIndex({ collection, key, bracketRange }: Index, evaluator: Evaluator): Value {
  return elementOf(evaluator.value(collection), evaluator.value(key), bracketRange, collection.range, evaluator);
}

/** A part of an unknown is unknown for the same reason. */
function unknownPart(whole: Value, type: Type): Value {
  const cause = whole.kind === "unknown" ? whole.cause : undefined;
  return { kind: "unknown", type, marks: whole.marks, origin: whole.origin, cause, refinement: undefined };
}

function attributeOf(value: Value, name: string, range: Range, evaluator: Evaluator): Value {
  const { type, marks } = value;
  const origin = value.origin?.range;
  const found = isRecord(value) ? value.entries.get(name) : undefined;
  if (found) return withMarks(found, marks);
  if (value.kind === "null") {
    const detail = `This value is null, so it has no attribute ${goQuote(name)}.`;
    return evaluator.fail("Attempt to get attribute from null value", detail, range, marks, {
      code: "null-value",
      name,
      origin,
    });
  }
  if (value.kind === "map") {
    return evaluator.fail("Missing map element", `This map has no key ${goQuote(name)}.`, range, marks, {
      code: "missing-key",
      key: name,
      origin,
    });
  }
  const part = type.kind === "object" ? type.attributes.get(name) : type.kind === "map" ? type.element : undefined;
  if (part || type.kind === "dynamic") return unknownPart(value, part ?? DYNAMIC);
  return evaluator.fail("Unsupported attribute", whyNoAttribute(type, name), range, marks, {
    code: type.kind === "object" ? "missing-attribute" : "no-attributes",
    name,
    ...givenAs(value),
  });
}

function whyNoAttribute(type: Type, name: string): string {
  if (type.kind === "object") return `This object has no attribute named ${goQuote(name)}.`;
  const problem = `This is a ${typeName(type)}, which has no attributes.`;
  // Advice is given only where it would work.
  const hasIt = (element: Type): boolean =>
    element.kind === "object" ? element.attributes.has(name) : element.kind === "map" || element.kind === "dynamic";
  if (partTypes(type).length === 0 || !partTypes(type).every(hasIt)) return problem;
  if (type.kind === "set") return `${problem} Use [*].${name} to read it from every element.`;
  return `${problem} Use [0].${name} for one element, or [*].${name} for all of them.`;
}

function elementOf(collection: Value, given: Value, range: Range, start: Range, evaluator: Evaluator): Value {
  const { type } = collection;
  const marks = marksOf([collection, given]);
  const invalid = (detail: string, problem: Problem = { code: "not-indexable" }): Value =>
    evaluator.fail("Invalid index", detail, range, marks, Object.assign(givenAs(collection), problem));
  if (collection.kind === "null") {
    return evaluator.fail("Attempt to index null value", "This value is null, so it has no elements.", range, marks, {
      code: "null-value",
      origin: collection.origin?.range,
    });
  }
  if (given.kind === "null")
    return invalid("An index or key cannot be null.", { code: "null-value", by: "key", ...givenAs(given) });
  const undecided = (part: Type): Value =>
    given.kind === "unknown"
      ? evaluator.made(withMarks(evaluator.unknown(part, {}), collection.marks), range, [given])
      : unknownPart(collection, part);
  if (type.kind === "dynamic" || given.type.kind === "dynamic") return undecided(DYNAMIC);
  if (type.kind === "set") {
    const { work } = evaluator;
    const collectionRange = { ...start, end: range.start };
    work.trace?.({ kind: "set-indexed", range, collectionRange, set: collection, key: given }, work.site);
    return invalid("A set has no order and no keys, so no element can be picked from it. Use for, or tolist() first.", {
      code: "set-indexed",
    });
  }
  const ordered = type.kind === "list" || type.kind === "tuple";
  if (!ordered && type.kind !== "map" && type.kind !== "object") return invalid(`A ${type.kind} has no elements.`);

  const converted = evaluator.convert(given, ordered ? NUMBER : STRING);
  if (!converted.ok) return invalid(`This cannot pick an element of a ${type.kind}: ${converted.message}.`);
  const key = converted.value;
  if ("element" in type && (key.kind === "unknown" || collection.kind === "unknown")) return undecided(type.element);
  if (key.kind !== "string" && key.kind !== "number") return undecided(DYNAMIC);
  const found = partByKey(collection, key.kind === "string" ? key.value : Number(formatNumber(key.value)));
  // Terraform forgets that a key was sensitive when it picks an object's attribute.
  if (found) return withMarks(found, type.kind === "object" ? joinMarks(collection.marks, assumedMarks(marks)) : marks);
  if (key.kind === "number") {
    const count = isSequence(collection) && !isSensitive(collection) ? collection.items.length : undefined;
    const position = isSensitive(key) ? undefined : Number(formatNumber(key.value));
    return invalid(whyNoPosition(collection, key), { code: "index-out-of-range", key: position, count });
  }
  return invalid(
    `This ${type.kind} has no element with ${isSensitive(key) ? "that key" : `the key ${goQuote(key.value)}`}.`,
    { code: "missing-key", key: isSensitive(key) ? undefined : key.value },
  );
}

function partByKey(collection: Value, key: string | number): Value | undefined {
  if (isSequence(collection)) return collection.items[Number(key)];
  if (isRecord(collection)) return collection.entries.get(String(key));
  const { type } = collection;
  const part =
    type.kind === "tuple" ? type.elements[Number(key)] : type.kind === "object" && type.attributes.get(String(key));
  return part ? unknownPart(collection, part) : undefined;
}

function whyNoPosition(collection: Value, position: NumberValue): string {
  if (!isWhole(position.value)) return "An index must be a whole number.";
  if (signOf(position.value) < 0) return "An index cannot be negative.";
  if (!isSequence(collection) || isSensitive(collection)) return "There is no element at this index.";
  const { kind, items } = collection;
  return items.length === 0 ? `This ${kind} is empty.` : `The last index of this ${kind} is ${items.length - 1}.`;
}
