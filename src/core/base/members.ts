import type { Row } from "./row.ts";

/**
 * Works through the members of one resource. After an edit it gives the earlier result for each member that the edit
 * has not touched, so a new tag does not send sixty other attributes through the provider again.
 */
export interface Members {
  /**
   * `row.map(compute)`, where `compute` depends on nothing but the resource, its provider, the part, and what the
   * `others` have under the same name. `pass` tells it from all else that is worked out for the resource. The row
   * that comes back is the caller's to change.
   */
  map<Part, Result>(
    pass: string,
    row: Row<Part>,
    others: readonly (ReadonlyMap<string, unknown> | undefined)[],
    compute: (part: Part, name: string) => Result,
  ): Row<Result>;
  /** The member in hand depends on more than that, so its result is not to be kept. */
  discard(): void;
}

/** Remembers nothing. */
export const AFRESH: Members = { map: (_pass, row, _others, compute) => row.map(compute), discard: () => {} };
