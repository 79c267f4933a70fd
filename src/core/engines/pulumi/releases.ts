import type { Assumption } from "../../base/index.ts";
import { compareVersions, nearestVersion } from "../../releases/index.ts";

/** The name under which Pulumi's AWS package is picked, as in `--provider pulumi-aws=2.11.0`. */
export const PULUMI_AWS = "pulumi-aws";

/** The aws release inside each of these, from the changelog of pulumi-aws. */
const DOCUMENTED = new Map([
  ["2.11.0", "2.68.0"],
  ["2.13.0", "2.70.0"],
  ["3.0.0", "3.0.0"],
  ["3.1.0", "3.1.0"],
  ["3.17.0", "3.19.0"],
  ["3.19.1", "3.20.0"],
  ["3.36.0", "3.35.0"],
  ["3.37.0", "3.36.0"],
  ["4.0.0", "3.37.0"],
  ["4.17.0", "3.55.0"],
  ["4.33.0", "3.70.0"],
]);

/** From 5, each major release wraps the major release of aws below it. These stand for its early and late releases. */
const ESTIMATED = new Map([
  ["5.0.0", "4.0.0"],
  ["5.10.0", "4.67.0"],
  ["6.0.0", "5.100.0"],
  ["7.0.0", "6.46.0"],
]);

const WRAPPED = new Map([...DOCUMENTED, ...ESTIMATED]);

/** The releases to offer, oldest first. Any other can be named too. */
export const PULUMI_AWS_RELEASES: readonly string[] = [...WRAPPED.keys()];

export interface PulumiRelease {
  readonly version: string;
  /** The release of the Terraform provider that it wraps. */
  readonly aws: string;
  /** Once a set changes, its bridge reports the unchanged members too (pulumi-terraform-bridge #304). */
  readonly reportsWholeSets: boolean;
  /** The Pulumi of its time lists a new stack's outputs in the preview. */
  readonly previewsNewOutputs: boolean;
  /** How the Pulumi of its time prints an unknown. */
  readonly unknownText: string;
  readonly assumption?: Assumption;
}

export function wrappedRelease(version: string): PulumiRelease {
  const aws = WRAPPED.get(nearestVersion(version, PULUMI_AWS_RELEASES)!)!;
  const isFrom = (first: string): boolean => compareVersions(version, first) >= 0;
  const text = `Which aws release pulumi-aws ${version} wraps is not known here, so aws ${aws} stands in.`;
  return {
    version,
    aws,
    reportsWholeSets: !isFrom("3.19.1"),
    previewsNewOutputs: isFrom("4.0.0"),
    unknownText: isFrom("7.0.0") ? "[unknown]" : "output<string>",
    assumption: DOCUMENTED.has(version) ? undefined : { id: "pulumi-aws", text },
  };
}
