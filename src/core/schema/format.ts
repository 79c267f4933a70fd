import type { Behaviour, Filled } from "./behaviour.ts";
import type { SchemaMode } from "./block.ts";
import type { Validator } from "./validator.ts";

/** The files under public/schemas, as the harvest writes them. */

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** catalog.json: each provider's harvested releases, oldest first. */
export type Catalog = Readonly<Record<string, readonly CatalogRelease[]>>;

export interface CatalogRelease {
  readonly version: string;
  /** The probed release that this one borrows from. A probed release has none. */
  readonly borrows?: string;
  /** Its validators, ephemeral resources and identities were not harvested. */
  readonly lacksValidators?: boolean;
}

/** Positions in the provider's catalog entry, as inclusive pairs: `[0, 3, 7, 7]` is releases 0 to 3, and 7. */
export type Spans = readonly number[];

/** Each distinct definition stands once, and is referred to by its position. */
export interface TypeFile {
  readonly members: readonly StoredMember[];
  /** Positions in `members`. */
  readonly blocks: readonly (readonly number[])[];
  readonly validators?: readonly Validator[];
  /** By `typeKey`. */
  readonly types: Readonly<Record<string, readonly StoredType[]>>;
}

export interface StoredType extends TypeTraits {
  readonly in: Spans;
  readonly block: number;
}

export interface TypeTraits {
  readonly version?: number;
  readonly framework?: boolean;
  readonly deprecated?: boolean;
  readonly customizesDiff?: boolean;
  readonly identity?: readonly StoredMember[];
  readonly coverage?: "partly" | "bare";
}

/** The shape is a type in Terraform's JSON form, or for a nested block its nesting. Flags are letters of `FLAGS`. */
export type StoredMember = readonly [name: string, shape: Json, flags: string, facts?: StoredFacts];

export const FLAGS = {
  required: "r",
  optional: "o",
  computed: "c",
  sensitive: "s",
  writeOnly: "w",
  deprecated: "d",
  forcesReplacement: "f",
  integer: "i",
  validated: "v",
  anyCase: "a",
} as const;

export type Flag = keyof typeof FLAGS;

/** A behaviour with its values as JSON. */
export interface PlainBehaviour extends Omit<Behaviour, "default" | "filled"> {
  readonly default?: Json;
  readonly filled?: Exclude<Filled, { kind: "constant" }> | { readonly kind: "constant"; readonly value: Json };
}

export interface StoredFacts extends Omit<PlainBehaviour, Flag | "validator"> {
  /** A position in `validators`. */
  readonly validator?: number;
  /** With `block`, the member is a nested block; with `nested`, it has nested attributes. Its shape is a nesting. */
  readonly block?: number;
  readonly nested?: number;
  /** The shape is `list` or `set`. */
  readonly element?: number;
}

/** PROVIDER/names.json: the releases that have each type, by `typeKey`. */
export type NamesFile = Readonly<Record<string, Spans>>;

/** PROVIDER/changes.json: each member that is a list in some releases and a set in others. */
export type ChangesFile = readonly (readonly [key: string, path: string, list: Spans, set: Spans])[];

export const PROVIDER_KEY = "provider";

export function typeKey(mode: SchemaMode, type: string): string {
  return mode === "managed" ? type : `${mode}.${type}`;
}

export function parseTypeKey(key: string): { mode: SchemaMode; type: string } {
  const [type, mode = "managed"] = key.split(".").reverse();
  return { mode: mode as SchemaMode, type: type! };
}

export function inSpans(spans: Spans, position: number): boolean {
  return spans.some((first, index) => index % 2 === 0 && first <= position && position <= spans[index + 1]!);
}
