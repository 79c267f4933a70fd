import type { Path } from "../base/index.ts";
import type { ResourceChange } from "../plans/index.ts";

/**
 * What the findings about changes read of one resource instance. A simulated `ResourceChange` is one, and so is a
 * change rebuilt from plan text, which has no schema and holds only what was printed.
 *
 * Without a schema, keep every sequence in printed order. Make it a `set` if its elements are objects or blocks that
 * are only removed and added whole, or if its keys are hash codes, and otherwise a `list`.
 */
export interface Change
  extends
    Pick<ResourceChange, "address" | "action" | "reason" | "before" | "after" | "replacePaths">,
    Partial<Pick<ResourceChange, "schema" | "config" | "range">> {
  /** Block types that are printed as unknown as a whole: `+ ip_address (known after apply)`. */
  readonly unknownBlocks?: readonly Path[];
}

/** A plan that was read from pasted text. */
export interface ReportedPlan {
  readonly changes: readonly Change[];
  /** Lists are printed index by index, as by Pulumi and up to Terraform 0.11. */
  readonly byPosition?: boolean;
  /** The changes of a plan that stands earlier in the same report and was applied. */
  readonly applied?: readonly Change[];
}
