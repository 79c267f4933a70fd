import type { Diagnostic, Path } from "../../base/index.ts";
import type { Plan, ResourceChange } from "../../plans/index.ts";
import type { FlatChange } from "../../providers/index.ts";

export interface FlatLine extends FlatChange {
  readonly key: string;
  /** Its place in the change's `after`, or in `before` if it is removed. */
  readonly path?: Path;
}

export interface Change011 extends ResourceChange {
  /** `id` first, and then by key. */
  readonly lines: readonly FlatLine[];
}

export interface Diagnostic011 extends Diagnostic {
  /** The resource whose instances' errors Terraform prints as one list. */
  readonly group?: string;
  /** A provider refused a configuration. That stops neither the walk nor what depends on the resource. */
  readonly fromValidation?: boolean;
}

/** These releases plan no changes to outputs. */
export interface Plan011 extends Plan {
  readonly resources: readonly Change011[];
  readonly diagnostics: readonly Diagnostic011[];
  /** It failed in the refresh that comes before the plan, where data sources are read. */
  readonly failedInRefresh?: boolean;
}
