import {
  DYNAMIC,
  isCollectionType,
  isPrimitiveType,
  listType,
  mapType,
  objectType,
  sameType,
  tupleType,
  type Type,
} from "./type.ts";

// Convertibility and unification need each other: a tuple converts to list(any) only if its elements unify.

/** The types of the parts that a value of this type has, or may have. */
export function partTypes(type: Type): readonly Type[] {
  if (type.kind === "tuple") return type.elements;
  if (type.kind === "object") return [...type.attributes.values()];
  return isCollectionType(type) ? [type.element] : [];
}

/**
 * Whether some value of one type converts to the other. A `safe` conversion is one that succeeds for every value,
 * which string to number, say, does not.
 */
export function canConvert(from: Type, to: Type, safe: boolean = false): boolean {
  if (from === to || to.kind === "dynamic") return true;
  if (from.kind === "dynamic") return !safe;
  switch (to.kind) {
    case "string":
      return isPrimitiveType(from);
    case "number":
    case "bool":
      return from.kind === to.kind || (from.kind === "string" && !safe);
    case "tuple":
      return (
        from.kind === "tuple" &&
        from.elements.length === to.elements.length &&
        from.elements.every((type, index) => canConvert(type, to.elements[index]!, safe))
      );
    case "object":
      if (from.kind !== "object" && (from.kind !== "map" || safe)) return false;
      return [...to.attributes].every(([name, wanted]) => {
        const optional = to.optional?.has(name) ?? false;
        if (from.kind !== "object") return optional || canConvert(partTypes(from)[0]!, wanted);
        const given = from.attributes.get(name);
        return given ? canConvert(given, wanted, safe) : optional;
      });
    default: {
      const fits =
        to.kind === "map"
          ? from.kind === "map" || from.kind === "object"
          : from.kind === "tuple" || from.kind === "set" || (from.kind === "list" && !(safe && to.kind === "set"));
      const element = fits && isCollectionType(to) ? elementTarget(from, to.element, safe) : undefined;
      return element !== undefined && partTypes(from).every((type) => canConvert(type, element, safe));
    }
  }
}

/** What the parts of `from` convert to in a collection of `element`: for `any`, the one type that fits them all. */
export function elementTarget(from: Type, element: Type, safe: boolean = false): Type | undefined {
  const parts = partTypes(from);
  if (element.kind !== "dynamic" || isCollectionType(from) || parts.length === 0) return element;
  const unified = unify(parts, safe);
  const undecided = unified?.kind === "dynamic" && parts.some((type) => type.kind !== "dynamic");
  return undecided && from.kind === "tuple" ? undefined : unified;
}

/** The most general of the types to which all of these convert; undefined if there is none. */
export function unify(given: readonly Type[], safe: boolean = false): Type | undefined {
  const types = withoutRepeats(given);
  if (types.length <= 1) return types[0];
  const kinds = new Set(types.map((type) => type.kind));
  const undecided = kinds.delete("dynamic");
  const only = (...wanted: Type["kind"][]): boolean =>
    kinds.size === wanted.length && wanted.every((kind) => kinds.has(kind));
  const takesAll = (wanted: Type): boolean => types.every((type) => canConvert(type, wanted, safe));

  if (kinds.size === 1 && !types.some(isPrimitiveType)) {
    const unified = undecided ? DYNAMIC : unifyAlike(types, safe);
    return unified && takesAll(unified) ? unified : undefined;
  }
  if (kinds.has("object") && kinds.has("tuple")) return undefined;
  if (!undecided && (only("list", "tuple") || only("map", "object"))) {
    const structural = asOneCollection(
      types.filter((type) => !isCollectionType(type)),
      safe,
    );
    const unified = structural && unify([...types.filter(isCollectionType), structural], safe);
    if (unified) return unified;
  }
  const candidates = types.filter(takesAll);
  return candidates.find((type) => !candidates.some((other) => isMoreGeneral(other, type)));
}

/** Drops the repeats that are cheap to find, which in a long list is nearly all of them. */
function withoutRepeats(types: readonly Type[]): Type[] {
  const kept: Type[] = [];
  for (const type of types) if (!kept.slice(0, 8).some((other) => sameType(other, type))) kept.push(type);
  return kept;
}

/** For collections, tuples or objects that are all of one kind. */
function unifyAlike(types: readonly Type[], safe: boolean): Type | undefined {
  const first = types[0]!;
  if (isCollectionType(first)) {
    const element = unify(types.flatMap(partTypes), safe);
    return element && { kind: first.kind, element };
  }
  const keyed = types.map((type): ReadonlyMap<string | number, Type> =>
    type.kind === "object" ? type.attributes : new Map(partTypes(type).entries()),
  );
  const keys = [...keyed[0]!.keys()];
  if (!keyed.every((parts) => parts.size === keys.length && keys.every((key) => parts.has(key))))
    return asOneCollection(types, safe);
  const parts = keys.map((key) =>
    unify(
      keyed.map((each) => each.get(key)!),
      safe,
    ),
  );
  if (!parts.every((part) => part !== undefined)) return undefined;
  return first.kind === "tuple"
    ? tupleType(parts)
    : objectType(new Map(keys.map((key, index) => [String(key), parts[index]!])));
}

/** Tuples as one list, or objects as one map. */
function asOneCollection(types: readonly Type[], safe: boolean): Type | undefined {
  const element = unify(types.flatMap(partTypes), safe);
  return element && (types[0]!.kind === "tuple" ? listType(element) : mapType(element));
}

const MORE_GENERAL = new Set(["string>number", "string>bool", "list>tuple", "list>set", "tuple>set", "map>object"]);

function isMoreGeneral(a: Type, b: Type): boolean {
  if (a.kind !== b.kind) return b.kind === "dynamic" || MORE_GENERAL.has(`${a.kind}>${b.kind}`);
  const [left, right] = [partTypes(a), partTypes(b)];
  if (left.length !== right.length) return false;
  return (
    left.some((type, i) => isMoreGeneral(type, right[i]!)) && !right.some((type, i) => isMoreGeneral(type, left[i]!))
  );
}
