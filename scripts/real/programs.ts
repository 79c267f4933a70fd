import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "whyplan-programs");

/** The folder of a conda-forge package. It is installed under another name first, so half of one is never used. */
function installed(name: string, ...wanted: string[]): string {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  mkdirSync(CACHE, { recursive: true });
  const partial = `${folder}.${process.pid}`;
  try {
    const args = ["create", "--quiet", "--yes", "--prefix", partial, "--channel", "conda-forge", ...wanted];
    execFileSync("micromamba", args, { stdio: ["ignore", "ignore", "inherit"] });
    if (!existsSync(folder)) renameSync(partial, folder);
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
  return folder;
}

/** The packages keep their program under various names and folders, but it is always their largest file. */
function goProgram(name: string, version: string): string {
  const folder = installed(`${name}-${version}`, "--no-deps", `${name}==${version}`);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path));
  return paths.reduce((largest, path) => (lstatSync(path).size > lstatSync(largest).size ? path : largest));
}

/** `release` is `1.15.5`, or `tofu-1.11.5`. */
export function terraformProgram(release: string): string {
  const [, tofu] = release.split("tofu-");
  return tofu ? goProgram("opentofu", tofu) : goProgram("terraform", release);
}

export function providerProgram(name: string, version: string): string {
  return goProgram(`terraform-provider-${name}`, version);
}

/** bubblewrap, which makes an empty network namespace without being root. */
export function sandboxProgram(): string {
  return join(installed("bubblewrap", "bubblewrap"), "bin/bwrap");
}
