import type { Range } from "../../base/index.ts";
import type { BodyEvent } from "../../evaluate/index.ts";
import type { ProviderEvent } from "../../providers/index.ts";
import type { InstanceKey } from "../../state/index.ts";
import type { Value } from "../../values/index.ts";

/** Everything that the walk, and all that it calls, can report. */
export type PlanEvent = BodyEvent | ProviderEvent | InstancesExpanded | ReadDeferred;

/** The `count` or `for_each` of the resource or module call at the site was evaluated. */
export interface InstancesExpanded {
  readonly kind: "instances-expanded";
  readonly by: "count" | "for_each";
  readonly range: Range;
  readonly value: Value;
  /** Absent if the value was refused. */
  readonly keys?: readonly InstanceKey[];
  /** It was refused for being unknown. */
  readonly unknown: boolean;
}

/** The data source at the site is put off until apply. */
export interface ReadDeferred {
  readonly kind: "read-deferred";
  readonly config: Value;
  /** The resources with pending changes that it waits for; empty if an unknown in `config` is the only reason. */
  readonly waitsFor: readonly string[];
  /** The `depends_on`, its own or a module's, that makes it wait. */
  readonly dependsOn?: Range;
}
