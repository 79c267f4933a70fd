import { textAt } from "../../base/index.ts";
import {
  loadConfiguration,
  lockedVersions,
  providerShortName,
  requirementsOf,
  treesIn,
  type VersionRequirement,
} from "../../config/index.ts";
import type { Edit } from "../../explain/index.ts";
import { parseConstraints, Release, satisfies } from "../../releases/index.ts";
import { applyFix, filesOf, type Scenario } from "../../session/index.ts";
import type { ReportedVersions } from "../results.ts";

export type Picks = Pick<Scenario, "terraform" | "providers">;

/** Edits to the version constraints that would refuse these releases. */
export function pinEdits(scenario: Scenario, { terraform, providers = {} }: Picks): Edit[] {
  const files = filesOf(scenario);
  const picked = new Map(Object.entries(providers));
  const edit = (requirement: VersionRequirement | undefined, version: string | undefined): Edit[] => {
    if (!requirement || !version || satisfies(version, parseConstraints(requirement.constraint) ?? [])) return [];
    const { range, constraint } = requirement;
    const written = textAt(files, range);
    return written.includes(constraint)
      ? [{ range, text: written.replace(constraint, `${/^\s*(?:~>|>=)/.exec(constraint)?.[0] ?? "="} ${version}`) }]
      : [];
  };
  const modules = new Set([...treesIn(loadConfiguration(files, new Release()).root)].map(({ module }) => module));
  return [...modules].flatMap((module) => [
    ...module.requiredVersions.flatMap((requirement) => edit(requirement, terraform && new Release(terraform).version)),
    ...[...module.requiredProviders.values(), ...module.providers.values()].flatMap(({ name, version }) =>
      edit(version, picked.get(providerShortName(module, name))),
    ),
  ]);
}

/** The scenario on other releases, with its constraints changed where they would refuse them. */
export function withReleases(scenario: Scenario, picks: Picks): Scenario {
  return applyFix(scenario, { title: "", edits: pinEdits(scenario, picks), ...picks });
}

/** The releases that a configuration names exactly, in its lock file or its constraints. */
export function pinnedVersions(scenario: Scenario): ReportedVersions {
  const files = filesOf(scenario);
  const { requiredVersions, constraints } = requirementsOf(files);
  const exact = (written: readonly string[]): string | undefined =>
    written.flatMap((text) => parseConstraints(text) ?? []).find(({ operator }) => operator === "=")?.version;
  const pinned = [...constraints].map(([name, written]) => [name, exact(written)]).filter(([, version]) => version);
  return {
    terraform: exact(requiredVersions) ?? null,
    providers: Object.fromEntries([...pinned, ...lockedVersions(files)]),
  };
}
