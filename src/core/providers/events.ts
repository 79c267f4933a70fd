import type { Evidence, Path } from "../base/index.ts";
import type { Value } from "../values/index.ts";

/** The site's address is the resource instance, and each `path` is within it. */
export type ProviderEvent = SetHashed | RequestSent | ApiAnswered | ListLostType;

/** The legacy SDK read a set from the configuration. */
export interface SetHashed {
  readonly kind: "set-hashed";
  readonly path: Path;
  /** In the order in which the SDK was given them. */
  readonly members: readonly HashedMember[];
  /** Positions in `members` of the ones that are kept, in the order in which the provider lists them. */
  readonly order: readonly number[];
  /** How it is known which text this set hashes. */
  readonly evidence: Evidence;
}

export interface HashedMember {
  readonly value: Value;
  /** Exactly what was hashed. */
  readonly text: string;
  /** In decimal, with `~` in front if the member holds an unknown. */
  readonly code: string;
}

/** During apply, the provider called the API. */
export interface RequestSent {
  readonly kind: "request-sent";
  readonly operation: "create" | "update" | "delete";
  /** An object of the arguments that are sent; a set has become a list, in the order of sending. */
  readonly request: Value;
  readonly notes: readonly ProviderNote[];
}

/** During apply, the provider read the object back. */
export interface ApiAnswered {
  readonly kind: "api-answered";
  /** An object of the attributes as the API gives them. */
  readonly response: Value;
  readonly notes: readonly ProviderNote[];
}

/** Something particular that this provider release or API did to one attribute. */
export interface ProviderNote {
  readonly path: Path;
  readonly effect: "dropped" | "reordered" | "split" | "rewritten";
  readonly text: string;
  readonly evidence: Evidence;
  /** The first provider release that does not do this. */
  readonly fixedIn?: string;
  /** An argument, in HCL, that avoids it. */
  readonly avoidedBy?: string;
}

/** Up to 0.11: a list argument that holds an unknown reached the provider as its source text. */
export interface ListLostType {
  readonly kind: "list-lost-type";
  readonly path: Path;
  readonly sourceText: string;
  /** In brackets it passes as a list of one. */
  readonly bracketed: boolean;
  readonly accepted: boolean;
}
