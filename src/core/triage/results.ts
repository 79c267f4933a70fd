import type { Assumption, Evidence } from "../base/index.ts";
import type { Withheld } from "../disclose/index.ts";
import type { Cause, Checked, Finding, Fix } from "../explain/index.ts";
import type { PlanResult, Releases, Scenario } from "../session/index.ts";

// What triage returns. All of it is plain data that can leave a worker.

/** The releases that a report names. */
export interface ReportedVersions {
  readonly terraform: string | null;
  readonly providers: Readonly<Record<string, string>>;
}

export interface VersionMention {
  /** `terraform`, `pulumi-aws` or a provider's name. */
  readonly of: string;
  readonly version: string;
  /** The words that it was read from. */
  readonly quote: string;
  /** The commenter who names it, where the reporter does not. */
  readonly postedBy?: string;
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

/** A report as a scenario, with what had to be assumed or mended to make one of it. */
export interface RepairedReport {
  /** Its `reported` holds the report's text. It has no files if the report holds only output. */
  readonly scenario: Scenario;
  readonly versions: ReportedVersions;
  readonly repairs: readonly Repair[];
}

/** Whether the simulation gives what was reported. */
export interface Reproduction {
  /** `not tested`: whyplan lacks a module, a provider, a release or a state that the output depends on. */
  readonly verdict: "reproduced" | "partly" | "not reproduced" | "not tested";
  /** One sentence. */
  readonly summary: string;
  /** Each thing that was reported and that the simulation does not give. */
  readonly differences: readonly string[];
}

export interface RejectedFix {
  readonly title: string;
  /** One sentence: the harm that it would do, or why it could not be checked. */
  readonly reason: string;
}

export interface CheckedFixes {
  /** In simulation the symptom goes, and nothing new is destroyed, replaced or changed. */
  readonly fixes: readonly Fix[];
  readonly rejected: readonly RejectedFix[];
}

export interface ReportFinding extends Finding {
  /** The commenter whose output shows it, where it is not the reporter's. */
  readonly postedBy?: string;
}

export interface Answer {
  readonly releases: Releases;
  /** Of the real or reported plan if there is one, and else of the simulated one. The most harmful comes first. */
  readonly causes: readonly (Cause & CheckedFixes)[];
  /** Those that best explain the report come first. */
  readonly findings: readonly (ReportFinding & CheckedFixes)[];
  /** Findings that have nothing to do with the reported error, where nothing explains that. */
  readonly aside: readonly (ReportFinding & CheckedFixes)[];
  /** What was examined, and what the plan destroys. Absent if there is no plan. */
  readonly checked?: Checked;
  /** The titles of the reported errors, if no finding explains any of them. */
  readonly unexplained: readonly string[];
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
  /** What the two do differently, where that changes the outcome of this scenario. */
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
  readonly withheld: readonly Withheld[];
}
