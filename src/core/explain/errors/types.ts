import { formatPath, type Path } from "../../base/index.ts";
import {
  canConvert,
  formatType,
  isCollectionType,
  isPrimitiveType,
  keyedPartsOf,
  partTypes,
  unify,
  type Type,
  type Value,
} from "../../values/index.ts";
import { excerpt } from "../draw/window.ts";
import { clip, shortType } from "../draw/words.ts";
import type { Item } from "../step.ts";

function membersOf(type: Type): (readonly [string | number, Type])[] {
  return type.kind === "object" ? [...type.attributes] : type.kind === "tuple" ? [...type.elements.entries()] : [];
}

/** The innermost place at which two types cannot be made one. */
export function parting(a: Type, b: Type): Path {
  if (isCollectionType(a) && isCollectionType(b) && a.kind === b.kind) return [];
  const others = new Map(membersOf(b));
  const found =
    a.kind === b.kind
      ? membersOf(a).find(([step, part]) => others.has(step) && !unify([part, others.get(step)!]))
      : undefined;
  if (found) return [found[0], ...parting(found[1], others.get(found[0])!)];
  if (a.kind !== "object" || b.kind !== "object") return [];
  const lone = [...a.attributes.keys(), ...b.attributes.keys()].find(
    (name) => a.attributes.has(name) !== b.attributes.has(name),
  );
  return lone === undefined ? [] : [lone];
}

export function typeAt(type: Type | undefined, path: Path): Type | undefined {
  return path.reduce(
    (whole, step) => whole && (isCollectionType(whole) ? whole.element : new Map(membersOf(whole)).get(step)),
    type,
  );
}

/** A type in a sentence: in full if that is short. */
export function typeText(type: Type): string {
  const full = formatType(type);
  return full.length <= 40 && type.kind !== "tuple" ? full : shortType(type);
}

/** A type as a container of its attributes, with those marked that the other type lacks or has otherwise. */
export function typeItem(
  id: string,
  type: Type,
  other: Type | undefined,
  fits: (own: Type, other: Type) => boolean = (a, b) => !!unify([a, b]),
  name?: string,
): Item {
  const label = name === undefined ? "" : `${clip(name, 32)} = `;
  const differs = !other || !fits(type, other);
  if (type.kind !== "object" || type.attributes.size === 0 || other?.kind !== "object" || !differs)
    return {
      id,
      text: label + (formatType(type).length <= 60 ? formatType(type) : typeText(type)),
      state: differs ? "error" : undefined,
      note: other ? undefined : "only here",
    };
  const members = [...type.attributes];
  const matter = members.flatMap(([key, part], index) =>
    other.attributes.has(key) && fits(part, other.attributes.get(key)!) ? [] : index,
  );
  const children = excerpt(
    id,
    members,
    ([key, part]) =>
      type.optional?.has(key) && !other.attributes.has(key)
        ? { id: `${id}.${key}`, text: `${key} = optional(${typeText(part)})`, state: "muted" }
        : typeItem(`${id}.${key}`, part, other.attributes.get(key), fits, key),
    matter,
  );
  return { id, text: `${label}object`, children };
}

export function converts(given: Type, wanted: Type): boolean {
  return canConvert(given, wanted);
}

/** Of elements that have no common type: the one that is unlike most, and one of those that it is unlike. */
export function oddOneOut(value: Value): { odd: string | number; usual: string | number } | undefined {
  const parts = [...keyedPartsOf(value)].slice(0, 60);
  const unlike = parts.map(([, part]) => parts.filter(([, other]) => !unify([part.type, other.type])));
  // Between two, the one that is more than a plain value is the odd one.
  const score = (index: number): number =>
    unlike[index]!.length * 2 +
    Number(!isPrimitiveType(parts[index]![1].type)) +
    partTypes(parts[index]![1].type).length / 1000;
  const worst = parts.map((_, index) => index).toSorted((a, b) => score(b) - score(a))[0];
  const usual = worst === undefined ? undefined : unlike[worst]![0];
  return usual && { odd: parts[worst!]![0], usual: usual[0] };
}

/** How two types differ, as the end of a sentence about the two things that have them. */
export function difference(a: Type, b: Type, names: readonly [string, string]): string {
  const path = parting(a, b);
  const [own, other] = [typeAt(a, path), typeAt(b, path)];
  const part = formatPath(path).replace(/^\[(\d+)\]$/, "element $1");
  if (!own || !other) return `only ${names[own ? 0 : 1]} has ${part}`;
  const [first, second] = [own, other].map(
    (type) => `${/^[aeiou]/.test(type.kind) ? "an" : "a"} ${type.kind === "tuple" ? "list" : typeText(type)}`,
  );
  if (path.length === 0 && own.kind === "tuple" && other.kind === "tuple")
    return `${names[0]} and ${names[1]} differ in length, and their elements are too unlike to make one kind of list`;
  return path.length === 0
    ? `${names[0]} is ${first} and ${names[1]} is ${second}`
    : `${part} is ${first} in ${names[0]}, and ${second} in ${names[1]}`;
}
