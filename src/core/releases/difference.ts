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

/** A change that lies between two recorded releases, placed exactly by reading the source of each release. */
export function between(older: string, newer: string, exactly: string): Evidence {
  return recorded(`${older} and ${newer}; the exact release is from the source of ${exactly}`);
}

/** Known from a source that was not opened to check it. */
export function recalled(source: string): Evidence {
  return { level: "assumed", source: `${source}, unchecked` };
}

/** A change that was seen in a later release, and whose first release is a guess. */
export function guessedFrom(seenIn: string): Evidence {
  return { level: "assumed", source: `${seenIn} does this; where it began is a guess` };
}

/** `does` completes "This release …", and so does `didNot`. */
interface Addition {
  readonly about: string;
  readonly does: string;
  readonly didNot: string;
  readonly evidence: Evidence;
}

/** The commonest row: something that a release added. OpenTofu's era rests on its source, unless the row says more. */
export function addedIn(
  row: Addition & { readonly terraform: string; readonly opentofu?: string; readonly opentofuEvidence?: Evidence },
): Difference<boolean> {
  const { about, does, evidence, opentofu } = row;
  const opentofuEvidence = row.opentofuEvidence ?? documented(`the source of OpenTofu ${opentofu}`);
  return {
    about,
    terraform: [
      { from: "0.0.0", value: false, does: row.didNot, evidence },
      { from: row.terraform, value: true, does, evidence },
    ],
    opentofu: opentofu ? [{ from: opentofu, value: true, does, evidence: opentofuEvidence }] : undefined,
  };
}

/** Something that OpenTofu added after the fork, and that Terraform does not do. */
export function addedInOpenTofu(row: Addition & { readonly opentofu: string }): Difference<boolean> {
  const { about, does, evidence } = row;
  return {
    about,
    terraform: [{ from: "0.0.0", value: false, does: row.didNot, evidence }],
    opentofu: [{ from: row.opentofu, value: true, does, evidence }],
  };
}
