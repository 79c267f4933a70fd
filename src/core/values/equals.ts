import { compareNumbers } from "./arithmetic.ts";
import { partsOf, someDeep } from "./parts.ts";
import { boundsOf, isNeverNull, lengthBoundsOf } from "./refinement.ts";
import { sameValue } from "./same.ts";
import { summaryOf } from "./summary.ts";
import { hasDynamicParts, isCollectionType, sameType, type Type } from "./type.ts";
import { isRecord, isSequence, type UnknownValue, type Value } from "./value.ts";

/** The `==` operator, without marks: undefined where the answer is unknown. Values of different types are unequal. */
export function equals(a: Value, b: Value): boolean | undefined {
  if (a.kind === "unknown") return b.kind === "unknown" || mayBe(a, b) ? undefined : false;
  if (b.kind === "unknown") return mayBe(b, a) ? undefined : false;
  if (a.kind === "null" || b.kind === "null") return a.kind === b.kind;
  if ("value" in a || "value" in b) return sameValue(a, b);
  if (hasUntypedUnknown(a) || hasUntypedUnknown(b)) {
    return conforms(a.type, b.type) || conforms(b.type, a.type) ? undefined : false;
  }
  if (!sameType(a.type, b.type)) return false;
  if (a.kind === "set" && b.kind === "set") {
    if ([...a.items, ...b.items].some((member) => member.kind === "unknown")) return undefined;
    return !summaryOf(a).hasUnknown && sameValue(a, b);
  }
  return equalParts(a, b);
}

/** The first pair that is not known to be equal decides. */
function equalParts(a: Value, b: Value): boolean | undefined {
  if (isSequence(a) && isSequence(b) && a.items.length !== b.items.length) return false;
  if (isRecord(a) && isRecord(b) && a.entries.size !== b.entries.size) return false;
  const others = isRecord(a) && isRecord(b) ? [...a.entries.keys()].map((key) => b.entries.get(key)) : [...partsOf(b)];
  let index = 0;
  for (const part of partsOf(a)) {
    const other = others[index++];
    const answer = other ? equals(part, other) : false;
    if (answer !== true) return answer;
  }
  return true;
}

function hasUntypedUnknown(value: Value): boolean {
  return (
    summaryOf(value).hasUnknown && someDeep(value, (part) => part.kind === "unknown" && hasDynamicParts(part.type))
  );
}

/** Whether an unknown can turn out to be this known value. */
function mayBe(unknown: UnknownValue, known: Value): boolean {
  if (known.kind === "null") return !isNeverNull(unknown);
  if (!conforms(known.type, unknown.type)) return false;
  if (known.kind === "string") return known.value.startsWith(unknown.refinement?.prefix ?? "");
  if (known.kind === "number" && unknown.refinement) {
    const [lower, upper] = boundsOf(unknown);
    const [above, below] = [compareNumbers(known.value, lower.value), compareNumbers(upper.value, known.value)];
    return above + Number(lower.inclusive) > 0 && below + Number(upper.inclusive) > 0;
  }
  const [[least, most], [knownLeast, knownMost]] = [lengthBoundsOf(unknown), lengthBoundsOf(known)];
  return knownMost >= least && knownLeast <= most;
}

/** Whether a type is the wanted one, where `any` in the wanted one takes every type. */
function conforms(given: Type, wanted: Type): boolean {
  if (given === wanted || wanted.kind === "dynamic") return true;
  if (given.kind === "tuple" && wanted.kind === "tuple") {
    const { elements } = wanted;
    return given.elements.length === elements.length && given.elements.every((type, i) => conforms(type, elements[i]!));
  }
  if (given.kind === "object" && wanted.kind === "object") {
    const { attributes } = wanted;
    const fits = ([name, type]: [string, Type]): boolean =>
      attributes.has(name) && conforms(type, attributes.get(name)!);
    return given.attributes.size === attributes.size && [...given.attributes].every(fits);
  }
  if (given.kind !== wanted.kind) return false;
  return !isCollectionType(given) || !isCollectionType(wanted) || conforms(given.element, wanted.element);
}
