import type { Host } from "../../functions/index.ts";
import type { PlanOptions } from "../../plans/index.ts";
import type { CloudSettings, createProvider, ProviderParts } from "../../providers/index.ts";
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
  /** For the engine of 0.12 and later, which is not given it where nothing has a provider. */
  readonly createProvider?: typeof createProvider;
  readonly cloud: CloudSettings;
  readonly options: PlanOptions;
}
