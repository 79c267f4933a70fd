import type { Flag, Json, PlainBehaviour, TypeTraits } from "../core/harvest.ts";
import type { Declared } from "./declared/validators.ts";

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** An attribute or a nested block while it is harvested: each stage adds what it finds. */
export interface Field extends Writable<PlainBehaviour>, Partial<Record<Flag, boolean>> {
  readonly name: string;
  /** `nested` has nested attributes; `element` is an attribute that the legacy SDK holds as blocks. */
  form: "attribute" | "block" | "nested" | "element";
  /** An attribute's type in Terraform's JSON form; for the other forms, the nesting. */
  shape: Json;
  /** Sorted by name. */
  body?: Field[];
  /** What the probes need to know of the declaration. It is not stored. */
  code?: { validator?: string; declared?: Declared; computesDefault?: boolean };
}

export interface HarvestedType extends Writable<TypeTraits> {
  body: Field[];
}

/** One release of a provider: its types by `typeKey`, and its own block under `PROVIDER_KEY`. */
export type Harvest = Map<string, HarvestedType>;

export interface Release {
  readonly provider: string;
  readonly version: string;
  /** False for a release that borrows what only probes can show. */
  readonly probed: boolean;
}

/** `list`, `set`, `map`, `string`, `single` and so on. */
export function kindOf({ shape }: Pick<Field, "shape">): string {
  return (Array.isArray(shape) ? shape[0] : shape) as string;
}

/** The type of a primitive attribute, or of the elements of a collection of primitives. */
export function primitiveOf({ shape, body }: Field): "string" | "number" | "bool" | undefined {
  const inner: unknown = Array.isArray(shape) ? shape[1] : shape;
  return !body && (inner === "string" || inner === "number" || inner === "bool") ? inner : undefined;
}

export function byName<T extends { readonly name: string }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => (a.name < b.name ? -1 : 1));
}

export function byKey<Item>(entries: readonly [string, Item][]): [string, Item][] {
  return entries.toSorted(([a], [b]) => (a < b ? -1 : 1));
}

/** For the type of a collection of objects, the members of one. */
export function objectMembers(shape: Json): Field[] | undefined {
  const element: unknown = Array.isArray(shape) && shape[1];
  if (!Array.isArray(element) || element[0] !== "object") return undefined;
  return byName(
    Object.entries(element[1] as Record<string, Json>).map(([name, type]) => ({
      name,
      form: "attribute",
      shape: type,
    })),
  );
}
