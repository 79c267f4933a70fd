import type { Range } from "../base/index.ts";
import type { Action } from "../plans/index.ts";
import type { Finding, FindingKind } from "./finding.ts";

/** Something with nothing upstream of it, and every change that follows from it. */
export interface Cause extends Finding {
  /** The full address of each change, the nearest first. A change may have several causes, and never none. */
  readonly changes: readonly string[];
  readonly counts: Counts;
  /** Those of the changes that destroy or replace something that holds data. */
  readonly losesData: readonly string[];
  /** It is an edit to tags or labels alone, and nothing is destroyed or replaced for it. */
  readonly tagNoise: boolean;
  readonly chain: Chain;
}

/** A replacement is not also counted as a destroy or a create. `other` is for moves, imports and forgetting. */
export type Counts = Readonly<Record<"destroy" | "replace" | "update" | "create" | "read" | "other", number>>;

/** How a cause reaches its changes. It has no cycle, and at most a few dozen nodes however many changes there are. */
export interface Chain {
  /** In order of depth. */
  readonly nodes: readonly ChainNode[];
  readonly edges: readonly ChainEdge[];
}

export interface ChainNode {
  readonly id: string;
  /** `var.vpc_cidr`, `aws_subnet.private[*]`, or `12 more resources`. */
  readonly label: string;
  /** The number of edges on the longest way from the root to it. An edge always leads to a greater depth. */
  readonly depth: number;
  /** Absent for what is no change, such as a variable, and for a node that folds changes of several actions. */
  readonly action?: Action;
  /** The changes that it stands for. Instances of one resource that have the same action are one node. */
  readonly changes: readonly string[];
  readonly range?: Range;
}

export interface ChainEdge {
  readonly from: string;
  readonly to: string;
  /** The argument of `to` that is affected, or `depends_on`, `count` and the like. Empty if none can be named. */
  readonly attribute: string;
  /** It is why `to` is replaced. */
  readonly forces: boolean;
}

/** What was examined, for saying so in place of "nothing is wrong". */
export interface Checked {
  readonly source: "simulation" | "plan JSON" | "plan text";
  readonly kinds: readonly FindingKind[];
  readonly counts: Counts;
  /** The addresses of what the plan destroys or replaces. */
  readonly destroys: readonly string[];
  /** Those of them that hold data. */
  readonly losesData: readonly string[];
  /** All of the above in two or three sentences. */
  readonly text: string;
}
