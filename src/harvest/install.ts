import { rmSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, installGoProgram } from "./conda.ts";
import type { Release } from "./model.ts";

/** Outside the project: a release's program while it is needed, and its answers for as long as they are wanted. */
export function cacheOf({ provider, version }: Release): string {
  return cacheFolder("whyplan-harvest", `${provider}-${version}`);
}

/** Gives the provider's program. A package cache of its own lets the download be deleted with it. */
export function install(release: Release): string {
  const [prefix, downloads] = folders(release);
  return installGoProgram(prefix, `terraform-provider-${release.provider}`, release.version, downloads);
}

export function uninstall(release: Release): void {
  for (const folder of folders(release)) rmSync(folder, { recursive: true, force: true });
}

function folders(release: Release): [prefix: string, downloads: string] {
  return [join(cacheOf(release), "package"), join(cacheOf(release), "downloads")];
}
