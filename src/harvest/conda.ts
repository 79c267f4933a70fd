import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** A folder of the user's cache, outside the project. */
export function cacheFolder(...names: string[]): string {
  return join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), ...names);
}

/**
 * Installs conda-forge packages in `folder`, unless it is there. They go under another name first, so half of one is
 * never used. Without `downloads`, micromamba keeps the download in its own cache.
 */
export function installPackages(folder: string, wanted: readonly string[], downloads?: string): string {
  if (existsSync(folder)) return folder;
  mkdirSync(dirname(folder), { recursive: true });
  const partial = `${folder}.${process.pid}`;
  try {
    const args = ["create", "--quiet", "--yes", "--prefix", partial, "--channel", "conda-forge", ...wanted];
    execFileSync("micromamba", args, {
      env: { ...process.env, ...(downloads && { CONDA_PKGS_DIRS: downloads }) },
      stdio: ["ignore", "ignore", "inherit"],
    });
    if (!existsSync(folder)) renameSync(partial, folder);
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
  return folder;
}

/** The packages keep their program under various names and folders, but it is always their largest file. */
export function installGoProgram(folder: string, name: string, version: string, downloads?: string): string {
  installPackages(folder, ["--no-deps", `${name}==${version}`], downloads);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path));
  return paths.reduce((largest, path) => (lstatSync(path).size > lstatSync(largest).size ? path : largest));
}
