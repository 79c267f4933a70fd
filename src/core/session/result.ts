import type { Assumption, Diagnostic, Range } from "../base/index.ts";
import type { Cause, Checked, Finding, Story } from "../explain/index.ts";
import type { Line } from "../render/index.ts";

/** The releases that a scenario resolved to. */
export interface Releases {
  readonly tool: "terraform" | "pulumi";
  readonly terraform: string;
  /** Every provider in use, by short name; one that whyplan has no schema for is left out unless it is pinned. */
  readonly providers: Readonly<Record<string, string>>;
}

/** Like everything in this file, plain data that can leave a worker. */
export interface PlanResult {
  /**
   * `errors`: Terraform's own. `refused`: whyplan gives no answer, because the input is past a limit or cannot be
   * simulated; the diagnostics say why.
   */
  readonly outcome: "changes" | "no-changes" | "errors" | "refused";
  /** `load` means that the text is not a configuration yet, so an editor should keep its last good plan. */
  readonly failedIn?: "load" | "validate" | "plan";
  readonly releases: Releases;
  readonly lines: readonly Line[];
  readonly diagnostics: readonly Diagnostic[];
  readonly assumptions: readonly Assumption[];
}

export interface ApplyResult {
  /** The new terraform.tfstate. */
  readonly state: string;
  /** What was done, the warnings that Terraform tolerates, and errors. */
  readonly lines: readonly Line[];
  readonly failed: boolean;
  /** For each changed resource: what is planned, sent, returned and saved. */
  readonly stories: readonly Story[];
  /** Absent if apply failed. */
  readonly next?: PlanResult;
}

/** A story without its steps, which are made on request. */
export type StoryHeading = Omit<Story, "steps" | "elements">;

/** Names a story, and perhaps one of its steps. */
export interface StepName {
  readonly kind: string;
  readonly address: string;
  readonly attribute: string;
  readonly step?: string;
}

export interface Explanation {
  /** Most harmful first. Every change that the plan prints is in at least one. */
  readonly causes: readonly Cause[];
  /** Absent if nothing was examined, in which case the plan's diagnostics or the assumptions say why. */
  readonly checked?: Checked;
  readonly findings: readonly Finding[];
  /** All else that can be stepped through. */
  readonly stories: readonly StoryHeading[];
  /** Where a written value changes its type: `tuple → set(string)`. */
  readonly conversions: readonly { readonly range: Range; readonly label: string }[];
  /** Those of the plan, and those that apply and the steps add. */
  readonly assumptions: readonly Assumption[];
}

/** A value as a person reads it. */
export interface Shown {
  /** In HCL syntax, with `(known after apply)` for unknown parts. */
  readonly text: string;
  readonly type: string;
  /** Each unknown part's path, and what is known about it and its cause. */
  readonly unknowns: readonly { readonly path: string; readonly about: string }[];
}

export interface Hover {
  readonly range: Range;
  /** One for each instance in which the expression was evaluated, up to a handful. */
  readonly values: readonly (Shown & { readonly instance: string })[];
  readonly more: number;
}

export interface ConsoleAnswer {
  readonly value?: Shown;
  readonly diagnostics: readonly Diagnostic[];
}
