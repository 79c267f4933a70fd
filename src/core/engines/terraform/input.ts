import type { Host } from "../../functions/index.ts";
import type { PlanOptions } from "../../plans/index.ts";
import type { CloudSettings, ProviderParts } from "../../providers/index.ts";
import type { Schemas } from "../../schema/index.ts";
import type { Demands } from "./stand-in/fitting.ts";

/** All that a plan depends on, besides the configuration and the state. */
export interface PlanInput extends Host {
  /** The release of each provider, by its own name. */
  readonly providers: ReadonlyMap<string, string>;
  readonly schemas: Schemas;
  /** As `-var` takes them. */
  readonly variables: ReadonlyMap<string, string>;
  /** HCL expressions in place of stand-ins, by assumption id. */
  readonly standIns: ReadonlyMap<string, string>;
  /** What made-up values must have, as an earlier attempt at this plan found. */
  readonly demands?: Demands;
  readonly missingVariables: "error" | "stand-in";
  readonly providerParts: ProviderParts;
  readonly cloud: CloudSettings;
  readonly options: PlanOptions;
}
