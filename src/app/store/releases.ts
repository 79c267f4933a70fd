import type { Scenario } from "../../core/light.ts";

/** The picker that is not a provider's. */
export const TERRAFORM = "terraform";

export type Picks = Pick<Scenario, "terraform" | "providers">;

export function releaseLabel(name: string): string {
  return name === TERRAFORM ? "Terraform" : name;
}

export function withRelease(scenario: Scenario, name: string, release: string | undefined): Scenario {
  if (name === TERRAFORM) return { ...scenario, terraform: release };
  const others = Object.entries(scenario.providers ?? {}).filter(([other]) => other !== name);
  return { ...scenario, providers: Object.fromEntries(release ? [...others, [name, release]] : others) };
}

/**
 * A release that the user picked stays. One that came with a link, a lesson or a fix belongs to that configuration,
 * so it goes when a file is rewritten with other version constraints, or the only configuration is replaced.
 */
export function releasesAfterEdit(
  scenario: Scenario,
  picked: readonly string[],
  path: string,
  before: string,
  after: string,
): Picks {
  const { terraform, providers = {}, files } = scenario;
  const alone = Object.keys(files).every((other) => other === path || !other.endsWith(".tf"));
  const superseded = pinsIn(before) !== pinsIn(after) || (alone && replaces(before, after));
  if (!/\.(tf|hcl)$/.test(path) || !superseded) return {};
  return {
    terraform: picked.includes(TERRAFORM) ? terraform : undefined,
    providers: Object.fromEntries(Object.entries(providers).filter(([name]) => picked.includes(name))),
  };
}

function pinsIn(text: string): string {
  return String(text.match(/\b(?:required_)?version\s*=\s*"[\s\d<=>~!][^"\n]*"/g));
}

/** None of the resources that were there is left, and it is more than one of them being renamed. */
function replaces(before: string, after: string): boolean {
  const headers = before.match(/^resource[ \t].*/gm) ?? [];
  const bodyOf = (text: string): string => text.replaceAll(/^resource[ \t].*/gm, "");
  return headers.length > 0 && !headers.some((header) => after.includes(header)) && bodyOf(before) !== bodyOf(after);
}
