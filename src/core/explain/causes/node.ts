import type { ResourceChange } from "../../plans/index.ts";
import type { Difference } from "./differences.ts";
import type { Inflow, Way } from "./inflow.ts";

/** Something to be explained: a change as a whole, or one difference in it. One with no `from` is a loose end. */
export interface Node {
  readonly change: ResourceChange;
  readonly difference?: Difference;
  /** The difference is a reason for replacing the resource. */
  readonly forces?: boolean;
  /** What flows into the difference's argument. Absent if the configuration is known not to set it. */
  readonly inflow?: Inflow;
  readonly from: Link[];
  readonly to: Link[];
}

export interface Link {
  readonly from: Node;
  readonly to: Node;
  /** The argument of `to` that is affected. */
  readonly attribute: string;
  /** The attribute of `from` that it reads, if that is known. */
  readonly reads?: string;
  readonly way?: Way;
  /** Neither a reference nor an equal value shows it: `from` is only the likeliest thing in the plan. */
  readonly isGuess?: boolean;
}

/** A node that is about one difference. */
export type DifferenceNode = Node & { readonly difference: Difference };

export function isDifference(node: Node): node is DifferenceNode {
  return node.difference !== undefined;
}

export function link(made: Link): void {
  made.from.to.push(made);
  made.to.from.push(made);
}
