import type { Diagnostic, Files, Work } from "../base/index.ts";
import type { Configuration } from "../config/index.ts";
import type { PlanEvent } from "../engines/terraform/index.ts";
import type { Libraries } from "../functions/index.ts";
import type { Applied, Plan, PlanOptions } from "../plans/index.ts";
import type { CloudSettings, ProviderParts } from "../providers/index.ts";
import type { Release } from "../releases/index.ts";
import type { Line } from "../render/index.ts";
import type { Schemas, TypeName } from "../schema/index.ts";
import type { Value } from "../values/index.ts";
import type { Scenario } from "./scenario.ts";

/** What a configuration asks for before it can be planned. Providers go by their short names. */
export interface Requirements {
  readonly types: readonly TypeName[];
  /** Version constraints of every provider in use; an empty list where there are none. */
  readonly constraints: ReadonlyMap<string, readonly string[]>;
  /** The releases in the lock file. */
  readonly locked?: ReadonlyMap<string, string>;
  /** Other files of the schema folder that the engine reads. */
  readonly files?: readonly string[];
}

/** A scenario with its releases resolved and its schemas loaded. */
export interface EngineInput {
  readonly files: Files;
  readonly release: Release;
  readonly providers: ReadonlyMap<string, string>;
  readonly schemas: Schemas;
  /** The parsed files of the schema folder, by path. */
  readonly fetched: ReadonlyMap<string, unknown>;
  readonly variables: ReadonlyMap<string, string>;
  readonly standIns: ReadonlyMap<string, string>;
  /** A required variable without a value is Terraform's error, or gets a stand-in. */
  readonly missingVariables: "error" | "stand-in";
  readonly cloud: CloudSettings;
  readonly options: PlanOptions;
  /** The heavy libraries that the configuration's functions need. */
  readonly libraries: Libraries;
  readonly providerParts: ProviderParts;
}

/** One way of planning: Terraform from 0.12, Terraform up to 0.11, or Pulumi. */
export interface Engine {
  /** `fetched` holds the schema files that are loaded so far. It is asked again until it wants no more. */
  requirements(files: Files, release: Release, fetched: ReadonlyMap<string, unknown>, scenario: Scenario): Requirements;
  /** The Terraform providers that these releases of other packages wrap. */
  wrapped?(providers: ReadonlyMap<string, string>): ReadonlyMap<string, string>;
  /** The releases that can be picked of a package that is not a harvested provider, oldest first. */
  choices?(name: string): readonly string[] | undefined;
  /** Loads, validates and plans against the text of a state. The phase of `work` is "plan" or "next". */
  plan(input: EngineInput, state: string | undefined, work: Work<PlanEvent>): Planning;
}

/** A plan, and what can be done with it. */
export interface Planning {
  readonly plan: Plan;
  /** What was planned. A Pulumi program has none. */
  readonly configuration?: Configuration;
  /** What the tool prints: the plan, then warnings and errors. */
  lines(): readonly Line[];
  /** Its `show -json` text, where the release has one. */
  json(): string | undefined;
  /** Pulumi's `--diff` form. */
  details?(): readonly Line[];
  /** Only for a plan without errors. */
  apply(work: Work<PlanEvent>): Applied;
  /** The plan after that apply, where there is a quicker way to it than through the text of the state. */
  next?(applied: Applied, work: Work<PlanEvent>): Planning;
  /** What the tool prints for an apply, if not what Terraform does. */
  appliedLines?(applied: Applied): readonly Line[];
  /** An expression in the root module, with the planned values. Ranges in it have the file name `<console>`. */
  evaluate(
    source: string,
    work: Work<PlanEvent>,
  ): { readonly value: Value; readonly diagnostics: readonly Diagnostic[] };
}
