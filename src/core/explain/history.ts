import type { Files, Traced } from "../base/index.ts";
import type { Configuration } from "../config/index.ts";
import type { PlanEvent } from "../engines/terraform/index.ts";
import type { Applied, Plan } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import type { Schemas } from "../schema/index.ts";

/** All that happened to a scenario: what explain/ reads. */
export interface History {
  readonly files: Files;
  /** The parsed files, for following a value to its argument and for proposing edits. A Pulumi program has none. */
  readonly configuration?: Configuration;
  readonly release: Release;
  /** The release in use of each provider, by its short name. */
  readonly providers: ReadonlyMap<string, string>;
  readonly schemas: Schemas;
  readonly plan: Plan;
  /** Absent if the plan has errors. */
  readonly applied?: Applied;
  /** The plan after apply; absent if apply failed. */
  readonly next?: Plan;
  /** Root variables that are set from outside the files. */
  readonly variables?: ReadonlyMap<string, string>;
  /** Of all phases, in the order in which they happened. */
  readonly events: readonly Traced<PlanEvent>[];
  /** What someone wrote about the scenario. It can say that an order matters, which no schema does. */
  readonly reported?: string;
}
