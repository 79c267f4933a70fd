import type { Value } from "../values/index.ts";
import type { Validator } from "./validator.ts";

/**
 * What a provider does with an attribute or a nested block, beyond the schema that Terraform sees. All of it is
 * recorded from the binary. On a collection of primitives, `integer`, `normalise`, `suppress` and the limits on a
 * value are about each element.
 */
export interface Behaviour {
  /** Taken when the argument is unset. It never depends on the provider block, the clock or chance. */
  readonly default?: Value;
  /** What the provider's own code puts in the plan of a create when the argument is unset. */
  readonly filled?: Filled;
  /**
   * A change replaces the resource. On a legacy block this is the SDK's ForceNew, which is about the number of
   * elements: fields have their own. In the framework it is about any change within.
   */
  readonly forcesReplacement?: boolean;
  /**
   * The provider's code decides: `configured` replaces unless the argument was removed, `seen` replaced when a probe
   * changed the value either way, and `unseen` did not, though it has a condition.
   */
  readonly replacesIf?: "configured" | "seen" | "unseen";
  /** With `seen` or `unseen`: the kinds of change that replaced the resource. The others were probed, and did not. */
  readonly replacesOn?: readonly Transition[];
  /** Of the changes from one allowed value to another, exactly those that replaced. It is finer than `change`. */
  readonly replacesBetween?: readonly (readonly [from: string, to: string])[];
  /** Top-level attributes that the provider's code makes unknown when this one changes. */
  readonly invalidates?: readonly string[];
  /** Framework: an update keeps the prior value instead of making it unknown; `non-null` does not keep a null. */
  readonly useStateForUnknown?: "always" | "non-null";
  /** Legacy SDK: the number is a TypeInt, not a TypeFloat. */
  readonly integer?: boolean;
  /** The configured value is rewritten on its way into the plan (the legacy StateFunc). */
  readonly normalise?: ProviderFunction<Normalisation>;
  /** Some differences from the state are no change (the legacy DiffSuppressFunc, the framework's plan modifiers). */
  readonly suppress?: Suppressor;
  /** On every legacy set whose hash function is known. */
  readonly hash?: SetHash;
  /** Terraform checks these on a nested block; on an attribute, or a framework block, see `size`. */
  readonly minItems?: number;
  readonly maxItems?: number;
  /** How many elements the provider itself accepts, where Terraform does not check it. */
  readonly size?: Bounds;
  /** These four hold paths from the resource's root, as the SDK spells them: `name`, `config.0.name`. */
  readonly conflictsWith?: readonly string[];
  readonly exactlyOneOf?: readonly string[];
  readonly atLeastOneOf?: readonly string[];
  readonly requiredWith?: readonly string[];
  /** The only values that validation accepts, in the provider's order. */
  readonly allowed?: readonly string[];
  /** `allowed` is compared without regard to case. */
  readonly anyCase?: boolean;
  readonly range?: Bounds;
  /** Of a string. */
  readonly length?: Bounds;
  /** All that the provider's validation asks of the member's whole value. It is tried before the limits above. */
  readonly validator?: Validator;
  /** The provider validates the value with code that was never read, and of which only the limits above are known. */
  readonly validated?: boolean;
}

/** `up` is to a larger number or to true, and `down` is back; `change` is between two values of any other type. */
export type Transition = "set" | "unset" | "change" | "up" | "down";

/** Inclusive. */
export interface Bounds {
  readonly min?: number;
  readonly max?: number;
}

export type Filled =
  | { readonly kind: "constant"; readonly value: Value }
  /** The value of that argument of the provider block, such as `region` or `project`. */
  | { readonly kind: "provider"; readonly argument: string }
  /** The value of another top-level argument. */
  | { readonly kind: "copy"; readonly argument: string }
  /** Unknown, or null, where the declaration alone would give something else. */
  | { readonly kind: "unknown" | "null" }
  /** A known value that follows other arguments, the clock or chance. */
  | { readonly kind: "varies" };

/** A function in the provider. With no `kinds`, it did nothing to any probe. */
export interface ProviderFunction<Kind> {
  /** Its Go name, such as `verify.SuppressEquivalentPolicyDiffs`; absent for a function literal. */
  readonly name?: string;
  readonly kinds: readonly Kind[];
}

export interface Suppressor extends ProviderFunction<Suppression> {
  /** Allowed values that count as unset: a create leaves them out, and removing one is no change. */
  readonly asUnset?: readonly string[];
  /**
   * The field is ignored altogether, in a create too, while another argument has one of these values, is `unset`,
   * or is `set` to anything.
   * That argument is at the top level or beside the field, and is named by its path from the root: `rule.type`.
   */
  readonly when?: {
    readonly argument: string;
    readonly values: readonly (string | boolean)[];
    readonly unset: boolean;
    readonly set?: boolean;
  };
}

export type Normalisation =
  | "lower"
  | "upper"
  | "trim" // white space at both ends
  | "trailing-dot" // one is removed
  | "no-spaces" // all spaces are removed
  | "json" // compact, with sorted keys
  | "version-first" // after `json`, a policy's Version is moved to the front
  | "sha1" // the digest in hex stands for the value
  | "sha256"
  | "other"; // rewritten in a way that no rule here describes

export type Suppression =
  | "case"
  | "trim"
  | "trailing-dot"
  | "trailing-slash"
  | "no-spaces"
  | "json" // equal as JSON
  | "policy" // equal as IAM policies, where a list of one is its element
  | "last-segment" // a name against a path or link that ends in it
  | "duration" // 60s against 1m
  | "time" // one instant in two spellings
  | "unset" // the state has a value and the configuration has none; on a block, the state has one block
  | "create" // the configured value is left out of a create plan
  | "empty" // a block is left out of a create plan if it has only what it requires
  | "always"; // no change of value was planned

export interface SetHash {
  /** `default` is HashSchema or HashResource, `string` is HashString and `int` is HashInt. */
  readonly kind: "default" | "string" | "int" | "custom";
  /** The Go name of a custom function. */
  readonly name?: string;
  /** Custom, on blocks: elements that differ only in these fields become one. */
  readonly ignores?: readonly string[];
  /** Custom, on strings: elements that differ only in case become one. */
  readonly anyCase?: boolean;
}
