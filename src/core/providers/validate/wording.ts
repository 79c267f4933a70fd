import { goQuote } from "../../base/index.ts";
import type { Bounds, Requirement } from "../../schema/index.ts";
import { isAtLeast, type Resource } from "../model.ts";
import { inWords, titleWith } from "./value-tests.ts";

/** Something wrong with the argument at the flat `key`. */
export type Fault = { readonly key: string } & (
  | { readonly kind: "conflict"; readonly other: string }
  | {
      readonly kind: "one-of" | "at-least-one" | "together";
      readonly keys: readonly string[];
      readonly set: readonly string[];
    }
  | { readonly kind: "too-few" | "too-many"; readonly limit: number; readonly count: number }
  | { readonly kind: "allowed"; readonly allowed: readonly string[]; readonly got: string }
  | { readonly kind: "range" | "length"; readonly bounds: Bounds; readonly got: string }
  | { readonly kind: "whole"; readonly got: string }
  | {
      readonly kind: "unmet";
      readonly requirement: Requirement;
      readonly got: string;
      readonly isAlternative?: boolean;
    }
  | { readonly kind: "required" | "deprecated" }
);

/**
 * Version 1 of the legacy SDK has only a message and no place. From 2.0 it has `terse` titles, from 2.7 plain ones,
 * and from 2.29 it quotes the allowed values. Providers that moved to its newer validators name the argument `short`, without its path.
 */
export type Wording = "message" | "terse" | "titled" | "quoted" | "short" | "framework";

export function wordingOf({ schema, setup }: Resource): Wording {
  if (schema.sdk === "framework") return "framework";
  const from = setup.model.wordingFrom;
  if (!from) return "quoted";
  return (
    (["short", "quoted", "titled", "terse"] as const).find((era) => isAtLeast(setup.release, from[era])) ?? "message"
  );
}

type Titles = Readonly<Partial<Record<Fault["kind"], string>>>;

const TERSE: Titles = {
  required: "Missing required argument",
  conflict: "ConflictsWith",
  "one-of": "ExactlyOne",
  "at-least-one": "AtLeastOne",
  together: "RequiredWith",
  "too-few": "List shorter than MinItems",
  "too-many": "List longer than MaxItems",
  deprecated: "Deprecated Attribute",
};

const TITLED: Titles = {
  required: "Missing required argument",
  conflict: "Conflicting configuration arguments",
  "one-of": "Invalid combination of arguments",
  "at-least-one": "Missing required argument",
  together: "Missing required argument",
  "too-few": "Not enough list items",
  "too-many": "Too many list items",
  deprecated: "Argument is deprecated",
};

const FRAMEWORK: Titles = {
  required: "Missing Configuration for Required Attribute",
  allowed: "Invalid Attribute Value Match",
  length: "Invalid Attribute Value Length",
  range: "Invalid Attribute Value",
  "too-few": "Invalid Attribute Value",
  "too-many": "Invalid Attribute Value",
  deprecated: "Attribute Deprecated",
};

export function titleOf(fault: Fault, wording: Wording): string {
  if (fault.kind === "unmet") return messageOf(fault, wording);
  if (wording === "framework") return FRAMEWORK[fault.kind] ?? "Invalid Attribute Combination";
  if (wording === "message") return messageOf(fault, wording);
  if (fault.kind === "whole") return `Attribute must be a whole number, got ${fault.got}`;
  return (wording === "terse" ? TERSE : TITLED)[fault.kind] ?? messageOf(fault, wording);
}

function messageOf(fault: Fault, wording: Wording): string {
  const { key } = fault;
  const quoted = (keys: readonly string[]): string => `\`${keys.join(",")}\``;
  switch (fault.kind) {
    case "conflict":
      return `"${key}": conflicts with ${fault.other}`;
    case "together":
      return `"${key}": all of ${quoted(fault.keys)} must be specified`;
    case "one-of":
    case "at-least-one":
      return fault.set.length === 0
        ? `"${key}": one of ${quoted(fault.keys)} must be specified`
        : `"${key}": only one of ${quoted(fault.keys)} can be specified, but ${quoted(fault.set)} were specified.`;
    case "too-few":
      return `${key}: attribute supports ${fault.limit} item as a minimum, config has ${fault.count} declared`;
    case "too-many":
      return `${key}: attribute supports ${fault.limit} item maximum, config has ${fault.count} declared`;
    case "allowed": {
      const allowed = wording === "quoted" || wording === "short" ? fault.allowed.map(goQuote) : fault.allowed;
      const name = wording === "short" ? key.split(".").findLast((step) => /\D/.test(step)) : key;
      return `expected ${name} to be one of [${allowed.join(" ")}], got ${fault.got}`;
    }
    case "range":
      return `expected ${key} to be ${boundsText(fault.bounds)}, got ${fault.got}`;
    case "length":
      return `expected length of ${key} to be ${boundsText(fault.bounds)}, got ${fault.got}`;
    case "whole":
      return `${key}: must be a whole number, got ${fault.got}`;
    case "unmet":
      return titleWith(fault.requirement, key, fault.got);
    case "required":
      return `"${key}": required field is not set`;
    case "deprecated":
      return `"${key}": [DEPRECATED]`;
  }
}

function boundsText({ min, max }: Bounds): string {
  if (min !== undefined && max !== undefined) return `in the range (${min} - ${max})`;
  return min === undefined ? `at most (${max})` : `at least (${min})`;
}

export function detailOf(fault: Fault): string {
  const { key } = fault;
  switch (fault.kind) {
    case "conflict":
      return `${key} and ${fault.other} cannot both be set. Remove one of them.`;
    case "one-of":
      return `Set exactly one of ${fault.keys.join(", ")}.`;
    case "at-least-one":
      return `Set at least one of ${fault.keys.join(", ")}.`;
    case "together":
      return `Set all of ${fault.keys.join(", ")}, or leave ${key} out.`;
    case "too-few":
      return `${key} needs at least ${fault.limit}, and the provider was given ${fault.count}. In a set, equal elements count once.`;
    case "too-many":
      return `${key} takes at most ${fault.limit}, and the provider was given ${fault.count}.`;
    case "allowed":
      return `The provider accepts only these values for ${key}: ${fault.allowed.join(", ")}.`;
    case "range":
      return `${key} must be ${boundsText(fault.bounds)}.`;
    case "length":
      return `The length of ${key} must be ${boundsText(fault.bounds)}.`;
    case "whole":
      return `${key} cannot have a fraction.`;
    case "unmet":
      return `${key} must ${inWords(fault.requirement)}${fault.isAlternative ? ", unless it has another form that the provider accepts" : ""}.`;
    case "required":
      return `${key} is required, and null counts as not set.`;
    case "deprecated":
      return `The provider means to remove ${key} in a later release.`;
  }
}
