/** Terraform's types. `dynamic` is `any`: a type that is not known yet, or a constraint that takes every type. */
export type Type = PrimitiveType | CollectionType | TupleType | ObjectType;

export interface PrimitiveType {
  readonly kind: "string" | "number" | "bool" | "dynamic";
}

export interface CollectionType {
  readonly kind: "list" | "set" | "map";
  readonly element: Type;
}

export interface TupleType {
  readonly kind: "tuple";
  readonly elements: readonly Type[];
}

export interface ObjectType {
  readonly kind: "object";
  readonly attributes: ReadonlyMap<string, Type>;
  /** Only in type constraints: the attributes that a converted value may lack. */
  readonly optional?: ReadonlySet<string>;
}

export const STRING: Type = { kind: "string" };
export const NUMBER: Type = { kind: "number" };
export const BOOL: Type = { kind: "bool" };
export const DYNAMIC: Type = { kind: "dynamic" };

const LIST_OF_STRINGS: CollectionType = { kind: "list", element: STRING };
const SET_OF_STRINGS: CollectionType = { kind: "set", element: STRING };
const MAP_OF_STRINGS: CollectionType = { kind: "map", element: STRING };

export function listType(element: Type): CollectionType {
  return element === STRING ? LIST_OF_STRINGS : { kind: "list", element };
}

export function setType(element: Type): CollectionType {
  return element === STRING ? SET_OF_STRINGS : { kind: "set", element };
}

export function mapType(element: Type): CollectionType {
  return element === STRING ? MAP_OF_STRINGS : { kind: "map", element };
}

export function tupleType(elements: readonly Type[]): TupleType {
  return { kind: "tuple", elements };
}

export function objectType(attributes: ReadonlyMap<string, Type>, optional?: ReadonlySet<string>): ObjectType {
  return { kind: "object", attributes, optional };
}

export function isPrimitiveType(type: Type): boolean {
  return type.kind === "string" || type.kind === "number" || type.kind === "bool";
}

export function isCollectionType(type: Type): type is CollectionType {
  return type.kind === "list" || type.kind === "set" || type.kind === "map";
}

export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind === "tuple" && b.kind === "tuple") {
    return sameTypes(a.elements, b.elements);
  }
  if (a.kind === "object" && b.kind === "object") {
    if (a.attributes.size !== b.attributes.size) return false;
    for (const [name, type] of a.attributes) {
      const other = b.attributes.get(name);
      if (!other || !sameType(type, other) || !a.optional?.has(name) !== !b.optional?.has(name)) return false;
    }
    return true;
  }
  return a.kind === b.kind && (!isCollectionType(a) || sameType(a.element, (b as CollectionType).element));
}

function sameTypes(a: readonly Type[], b: readonly Type[]): boolean {
  return a.length === b.length && a.every((type, index) => sameType(type, b[index]!));
}

export function hasDynamicParts(type: Type): boolean {
  if (type.kind === "tuple") return type.elements.some(hasDynamicParts);
  if (type.kind === "object") return [...type.attributes.values()].some(hasDynamicParts);
  return isCollectionType(type) ? hasDynamicParts(type.element) : type.kind === "dynamic";
}

/** The type that values have once they are converted to this constraint. */
export function withoutOptional(type: Type): Type {
  if (!hasOptional(type)) return type;
  if (type.kind === "tuple") return tupleType(type.elements.map(withoutOptional));
  if (type.kind === "object") return objectType(new Map([...type.attributes].map(([k, t]) => [k, withoutOptional(t)])));
  return isCollectionType(type) ? { kind: type.kind, element: withoutOptional(type.element) } : type;
}

const optionalInside = new WeakMap<ObjectType, boolean>();

function hasOptional(type: Type): boolean {
  if (type.kind === "tuple") return type.elements.some(hasOptional);
  if (type.kind !== "object") return isCollectionType(type) && hasOptional(type.element);
  let found = optionalInside.get(type);
  if (found === undefined) {
    found = Boolean(type.optional?.size) || [...type.attributes.values()].some(hasOptional);
    optionalInside.set(type, found);
  }
  return found;
}
