import type { Evidence } from "../base/index.ts";

/** What releases do from `from` until the next era begins. */
export interface Era<Value> {
  readonly from: string;
  readonly value: Value;
  /** Completes "This release …", for the comparison of two releases. */
  readonly does: string;
  readonly evidence: Evidence;
}

/** One way in which releases differ. Eras are in rising order, and the first also holds before its `from`. */
export interface Difference<Value> {
  /** A short heading, such as "Unknown dynamic block". */
  readonly about: string;
  readonly terraform: readonly Era<Value>[];
  /** Until its first era here, OpenTofu does what the release it was forked from does. */
  readonly opentofu?: readonly Era<Value>[];
}

export function difference<const Value>(row: Difference<Value>): Difference<Value> {
  return row;
}

export function recorded(source: string): Evidence {
  return { level: "recorded", source };
}

export function documented(source: string): Evidence {
  return { level: "documented", source };
}

/** The commonest row: something that a release added. `does` completes "This release …", and so does `didNot`. */
export function addedIn(row: {
  about: string;
  terraform: string;
  opentofu?: string;
  does: string;
  didNot: string;
  evidence: Evidence;
}): Difference<boolean> {
  const { about, evidence } = row;
  const since = (from: string): Era<boolean> => ({ from, value: true, does: row.does, evidence });
  return {
    about,
    terraform: [{ from: "0.0.0", value: false, does: row.didNot, evidence }, since(row.terraform)],
    opentofu: row.opentofu ? [since(row.opentofu)] : undefined,
  };
}
