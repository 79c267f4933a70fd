import type { ResourceChange } from "../plans/index.ts";
import type { Node } from "./causes/node.ts";
import type { Finding, FindingKind, Suspect } from "./finding.ts";
import type { Inquiry } from "./inquiry.ts";
import type { Argument } from "./read/flow.ts";

/** All that whyplan knows of one kind. `rules/KIND.ts` exports it as `rule`, and `rules/registry.ts` lists it. */
export interface Rule {
  readonly kind: FindingKind;
  /**
   * Findings that show as errors come first, and then those of a lower rank. What destroys or loses something ranks
   * before what only reads oddly, and a cause before its effect. Rules are offered loose ends in the same order.
   */
  readonly rank: number;
  /** Where it happens. Each suspect tells its own words, steps and fixes, if it is asked to. */
  detect?(inquiry: Inquiry): Suspect[];
  /** For a kind that can be the cause of a change. */
  readonly cause?: CauseRule;
}

export interface CauseRule {
  /** It is offered only what no other rule has claimed, whatever their ranks. */
  readonly takesTheRest?: boolean;
  /**
   * Takes a change or a difference that follows from no other, by giving it keys. Ends that share a key are one cause,
   * which the first of their rules tells.
   */
  claim(end: Node, inquiry: Inquiry): readonly string[] | undefined;
  tell(root: Root, inquiry: Inquiry): ToldCause;
}

/** The loose ends of one cause. */
export interface Root {
  /** Those that the telling rule claimed, the most harmful first. */
  readonly ends: readonly [Node, ...Node[]];
  /** Those that other rules claimed. */
  readonly others: readonly Node[];
  /** All that follows from them, their own changes included. */
  readonly changes: readonly ResourceChange[];
}

/** How far it reaches is added to the summary and the steps. */
export interface ToldCause extends Omit<Finding, "kind" | "address" | "attribute" | "range" | "basis"> {
  /** If absent, that of the rule. */
  readonly kind?: FindingKind;
  readonly argument: Argument;
  /** It is listed among the findings too. */
  readonly isFinding: boolean;
  /** The names that lead up to an end, such as a variable and the locals that pass it on. */
  readonly leadingTo?: (end: Node) => readonly string[];
}
