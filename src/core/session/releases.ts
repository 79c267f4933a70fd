import type { Assumption } from "../base/index.ts";
import {
  manifestOf,
  NEWEST_RELEASE,
  notableReleases,
  parseConstraints,
  RECORDED_RELEASES,
  Release,
  satisfies,
  typeOfSource,
  type Constraint,
} from "../releases/index.ts";
import type { Schemas } from "../schema/index.ts";
import type { Requirements } from "./engine.ts";

function termsOf(constraints: readonly string[]): Constraint[] {
  return constraints.flatMap((text) => parseConstraints(text) ?? []);
}

/** The newest that is allowed, from the first of the groups that has one; the last resort is what the terms name. */
function newestAllowed(groups: readonly (readonly string[])[], terms: readonly Constraint[]): string | undefined {
  const named = terms.map(({ version }) => `${version}.0.0`.split(".", 3).join("."));
  return [...groups, named].map((group) => group.findLast((version) => satisfies(version, terms))).find(Boolean);
}

/** Where no release is picked: the newest that `required_version` allows, a recorded one if possible. */
export function defaultRelease(requiredVersions: readonly string[]): Release {
  const isTerraform = (id: string): boolean => new Release(id).product === "Terraform";
  const groups = [RECORDED_RELEASES.filter(isTerraform), notableReleases().filter(isTerraform)];
  return new Release(newestAllowed(groups, termsOf(requiredVersions)) ?? NEWEST_RELEASE);
}

export interface ProviderReleases {
  readonly releases: ReadonlyMap<string, string>;
  readonly assumptions: readonly Assumption[];
}

/** A picked release wins, then the lock file's, then the newest that the constraints allow, a probed one if possible. */
export function resolveProviders(
  picked: ReadonlyMap<string, string>,
  { constraints, locked }: Requirements,
  terraform: Release,
  schemas: Schemas,
): ProviderReleases {
  const releases = new Map<string, string>();
  const assumptions: Assumption[] = [];
  for (const [name, written] of constraints) {
    const terms = termsOf(written);
    const harvested = schemas.catalogOf(name);
    const groups = [harvested.filter(({ borrows }) => !borrows), harvested].map((group) =>
      group.map(({ version }) => version),
    );
    const tooNew = terraform.does("language") === "terraform011" && manifestOf(name)?.needs012From;
    const runnable = tooNew ? termsOf([`< ${tooNew}`]) : [];
    const release =
      picked.get(name) ??
      (constraints.has(typeOfSource(name)) ? undefined : picked.get(typeOfSource(name))) ??
      locked?.get(name) ??
      [manifestOf(name)?.usual].find((usual) => usual && satisfies(usual, terms)) ??
      newestAllowed(groups, [...terms, ...runnable]) ??
      newestAllowed(groups, terms) ??
      groups[1]!.at(-1);
    if (release === undefined) continue;
    releases.set(name, release);
    if (!satisfies(release, terms)) {
      const text = `The configuration asks for ${name} ${written.join(", ")}, so \`terraform init\` would refuse ${release}. It is planned with ${release} all the same.`;
      assumptions.push({ id: `constraint:${name}`, text });
    }
  }
  return { releases, assumptions };
}
