import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Release } from "./model.ts";

/** Outside the project: a release's program while it is needed, and its answers for as long as they are wanted. */
export function cacheOf({ provider, version }: Release): string {
  return join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "whyplan-harvest", `${provider}-${version}`);
}

/** Installs the provider from conda-forge, and gives its program: the package's largest file. */
export function install(release: Release): string {
  const [prefix, downloads] = folders(release);
  const wanted = `terraform-provider-${release.provider}==${release.version}`;
  if (!existsSync(prefix) || !readdirSync(join(prefix, "conda-meta")).some((name) => name.endsWith(".json"))) {
    uninstall(release);
    // A package cache of its own lets the download be deleted with the program.
    execFileSync(
      "micromamba",
      ["create", "--quiet", "--yes", "--no-deps", "--prefix", prefix, "--channel", "conda-forge", wanted],
      {
        env: { ...process.env, CONDA_PKGS_DIRS: downloads },
        stdio: ["ignore", "ignore", "inherit"],
      },
    );
  }
  const files = readdirSync(prefix, { recursive: true, encoding: "utf8" }).map((path) => join(prefix, path));
  return realpathSync(files.reduce((largest, file) => (statSync(file).size > statSync(largest).size ? file : largest)));
}

export function uninstall(release: Release): void {
  for (const folder of folders(release)) rmSync(folder, { recursive: true, force: true });
}

function folders(release: Release): [prefix: string, downloads: string] {
  return [join(cacheOf(release), "package"), join(cacheOf(release), "downloads")];
}
