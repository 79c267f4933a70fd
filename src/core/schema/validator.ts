import type { Bounds } from "./behaviour.ts";

/** What a provider's validation function asks of a value, as data. The harvest builds it; docs/harvest.md says how. */
export type Validator = Combination | Requirement | Unmodelled;

/**
 * `all` reports every part that refuses, and `first` only the first. `any` passes if one part does. `each` gives its
 * parts the elements of a collection, and `keys` the keys of a map. `unless-empty` is `first`, but lets "" pass.
 */
export interface Combination {
  readonly kind: "all" | "first" | "any" | "each" | "keys" | "unless-empty";
  readonly of: readonly Validator[];
}

/** A function, or a part of one, of which nothing is known. A function literal has no name. */
export interface Unmodelled {
  readonly kind: "unmodelled";
  readonly name?: string;
}

export type Requirement = ValueTest & {
  /** A value must fail the test. */
  readonly not?: boolean;
  /**
   * The provider's message, with names in braces for what varies: `{key}`, `{value}` and the rest of `titleFields`.
   */
  readonly title: string;
  /** Completes "The argument must …". Without it, the test itself is put into words. */
  readonly must?: string;
};

export type ValueTest =
  /** A JavaScript pattern, which gets the flag `u` too. */
  | { readonly kind: "pattern"; readonly source: string; readonly flags?: string }
  | { readonly kind: "one-of"; readonly values: readonly string[]; readonly anyCase?: boolean }
  /** Of a number or of a text that holds one. */
  | ({ readonly kind: "range"; readonly step?: number } & Bounds)
  /** Of a text in bytes or in characters, or of a collection. */
  | ({ readonly kind: "bytes" | "characters" | "size" } & Bounds)
  | { readonly kind: "json" }
  | { readonly kind: "ip"; readonly width?: 32 | 128 }
  /** The bounds are on the prefix. A `network` has no bits set beyond it, and a `canonical` one is also spelt as Go would. */
  | ({ readonly kind: "cidr" | "network" | "canonical"; readonly width?: 32 | 128 } & Bounds);
