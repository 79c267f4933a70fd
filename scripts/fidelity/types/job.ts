/** One seeded sample of one provider release. What real Terraform says is kept in `folder`, and asked only once. */
export interface Job {
  readonly provider: string;
  readonly version: string;
  readonly seed: number;
  readonly count: number;
  readonly folder: string;
}

export interface RealPlans {
  /** Both by address. A resource without changes has no entry. */
  readonly entries: Readonly<Record<string, string>>;
  readonly changes: Readonly<Record<string, unknown>>;
  /** Terraform's error, by type. */
  readonly refused: Readonly<Record<string, string>>;
}

/** The body of a plan, cut into its resources. */
export function entriesOf(body: string): Record<string, string> {
  const entries = body.replace(/^Plan: [^]*/m, "").split(/^(?= {2}# \w+\.sample )/m);
  return Object.fromEntries(entries.map((entry) => [/\w+\.sample/.exec(entry)?.[0] ?? "", entry.trimEnd()]));
}
