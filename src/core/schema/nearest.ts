/** A provider release as one number, in which any step of the major part outweighs every step of the minor part. */
function ordinal(version: string): number {
  const [major = 0, minor = 0, patch = 0] = (version.match(/\d+/g) ?? []).map(Number);
  return major * 1e8 + minor * 1e4 + patch;
}

export function compareProviderReleases(a: string, b: string): number {
  return ordinal(a) - ordinal(b);
}

/** Nearest first: the same major version comes before any other, and of two equally near, the older. */
export function byNearness(releases: readonly string[], wanted: string): string[] {
  const distance = (release: string) => Math.abs(compareProviderReleases(release, wanted));
  return releases.toSorted((a, b) => distance(a) - distance(b) || compareProviderReleases(a, b));
}

/** The harvested releases next below and next above one that was not harvested, nearest first. */
export function neighbours(releases: readonly string[], wanted: string): string[] {
  const below = releases.findLast((release) => compareProviderReleases(release, wanted) < 0);
  const above = releases.find((release) => compareProviderReleases(release, wanted) > 0);
  return byNearness(
    [below, above].filter((release) => release !== undefined),
    wanted,
  );
}
