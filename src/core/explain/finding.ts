import type { Diagnostic, Range } from "../base/index.ts";
import type { Argument } from "./read/flow.ts";
import type * as registry from "./rules/registry.ts";
import type { Story } from "./step.ts";

export type FindingKind = keyof typeof registry;

export type Layer = "configuration" | "Terraform" | "SDK" | "provider" | "cloud API";

/** A story that would surprise a person. */
export interface Finding extends Story {
  readonly kind: FindingKind;
  /** The cause, in one or two sentences. */
  readonly summary: string;
  readonly layer: Layer;
  /** How it shows: as an error, in the plan, or only after apply. */
  readonly shows: "error" | "plan" | "apply";
  /** `reported`: read from a real plan or error, and labelled "reported, not simulated". */
  readonly basis: "simulated" | "reported";
  /** As explain/ returns them they are proposals. Only those that pass triage's check are offered. */
  readonly fixes: readonly Fix[];
  /** What to do, in words. It is what the user gets where no fix passes. */
  readonly advice?: string;
  /** Configuration that the advice says to add, such as `moved` blocks. */
  readonly snippet?: string;
}

export interface Fix {
  readonly title: string;
  readonly edits: readonly Edit[];
  /** Releases to move to. */
  readonly terraform?: string;
  readonly providers?: Readonly<Record<string, string>>;
}

export interface Edit {
  readonly range: Range;
  readonly text: string;
}

/** What a rule detects. Steps are made only for the one suspect that is kept of all a resource's instances. */
export interface Suspect {
  /** If absent, that of the rule. */
  readonly kind?: FindingKind;
  readonly argument: Argument;
  /** The errors that it explains. A rule of a higher rank does not explain them again. */
  readonly errors?: readonly Diagnostic[];
  tell(): Omit<Finding, "kind" | "address" | "attribute" | "range" | "basis">;
}
