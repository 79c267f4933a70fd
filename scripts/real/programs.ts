import { join } from "node:path";
import { cacheFolder, installGoProgram, installPackages } from "../../src/harvest/conda.ts";

const CACHE = cacheFolder("whyplan-programs");

function goProgram(name: string, version: string): string {
  return installGoProgram(join(CACHE, `${name}-${version}`), name, version);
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
  return join(installPackages(join(CACHE, "bubblewrap"), ["bubblewrap"]), "bin/bwrap");
}
