import type { Assumption, Evidence } from "../base/index.ts";
import type { Finding } from "../explain/index.ts";
import type { PlanResult, Releases, Scenario } from "../session/index.ts";

// What triage returns. All of it is plain data that can leave a worker.

/** The releases that a report names. */
export interface ReportedVersions {
  readonly terraform: string | null;
  readonly providers: Readonly<Record<string, string>>;
}

/** Something that was changed or added to make a report run. */
export interface Repair {
  /** Stable for one report. Read the report again with it in `undone` to undo the repair. */
  readonly id: string;
  /** One sentence. */
  readonly title: string;
  readonly file?: string;
  /** The text that was added or put in place, if any. */
  readonly text?: string;
  readonly undone: boolean;
}

export interface Reading {
  /** Its `reported` holds the report's text. It has no files if the report holds only output. */
  readonly scenario: Scenario;
  readonly versions: ReportedVersions;
  readonly repairs: readonly Repair[];
}

/** Whether the simulation gives what was reported. */
export interface Reproduction {
  readonly verdict: "reproduced" | "partly" | "not reproduced";
  /** One sentence. */
  readonly summary: string;
  /** Each thing that was reported and that the simulation does not give. */
  readonly differences: readonly string[];
}

export interface Answer {
  readonly releases: Releases;
  /** Those that best explain the report come first. Their fixes have been checked by simulation. */
  readonly findings: readonly Finding[];
  /** The errors that the simulation gives, each as its title and place. */
  readonly errors: readonly string[];
  /** Why nothing was simulated, if the input is past a limit. */
  readonly refusal?: string;
  /** Only where a report holds both a configuration and output. */
  readonly reproduction?: Reproduction;
  /** What to ask the reporter for. Empty if a finding explains the report. */
  readonly questions: readonly string[];
  readonly assumptions: readonly Assumption[];
}

/** Called between simulations. Awaiting a timer in it lets a worker take messages; returning false cancels. */
export type Progress = (done: number, total: number) => Promise<boolean | void> | boolean | void;

/** `terraform`, or a provider's short name. */
export type Axis = string;

export interface SweepPoint {
  readonly release: string;
  readonly outcome: PlanResult["outcome"];
  /** A few words: the first error's title, or the plan's totals. */
  readonly summary: string;
  /** Equal for releases that give the same errors, changes and findings. Layout alone does not change it. */
  readonly signature: string;
  /** The kinds of the findings that it raises. */
  readonly findings: readonly string[];
  /** With a finding: `good` is without it and without errors, `failing` is without it but with errors. */
  readonly status?: "affected" | "good" | "failing";
}

export interface Sweep {
  readonly axis: Axis;
  /** Oldest first; Terraform's, then OpenTofu's. */
  readonly points: readonly SweepPoint[];
  /** With a finding: the first good release after the last affected one. */
  readonly firstGood?: string;
  /** With a finding: a sentence that says which releases are affected. */
  readonly summary?: string;
}

export interface ComparedSide {
  readonly result: PlanResult;
  /** Positions in `result.lines` of the lines that the other side lacks. */
  readonly differing: readonly number[];
  /** The plan after apply, where the two sides' next plans differ. */
  readonly next?: { readonly result: PlanResult; readonly differing: readonly number[] };
  /** Titles of its findings. */
  readonly findings: readonly string[];
}

export interface BehaviourDifference {
  readonly about: string;
  /** A sentence for each side. */
  readonly left: string;
  readonly right: string;
  readonly evidence: readonly Evidence[];
}

export interface Comparison {
  readonly left: ComparedSide;
  readonly right: ComparedSide;
  /** What the two do differently, among the things that this scenario depends on. */
  readonly behaviours: readonly BehaviourDifference[];
}

export interface Minimised {
  readonly scenario: Scenario;
  readonly linesBefore: number;
  readonly linesAfter: number;
  /** How many names, ids and secrets were replaced, and those that had to stay for the finding to survive. */
  readonly replaced: number;
  readonly kept: readonly string[];
  /** It was cancelled: the scenario is the smallest found until then. */
  readonly cancelled: boolean;
}

export interface Secret {
  readonly file: string;
  readonly line: number;
  /** Such as "an AWS access key". */
  readonly looksLike: string;
}
