import type { Releases } from "../../core/light.ts";
import { reportFailure } from "../store/notices.ts";
import { releaseLabel, TERRAFORM, type Picks } from "../store/releases.ts";
import { askQuickly } from "../store/results.ts";
import { changeScenario, currentScenario } from "../store/work.ts";

/** What can be varied, each with its present release: the providers, then Terraform. */
export function axesOf({ tool, terraform, providers }: Releases): Map<string, string> {
  return new Map([...Object.entries(providers), ...(tool === "terraform" ? [[TERRAFORM, terraform] as const] : [])]);
}

export function picksFor(axis: string, release: string): Picks {
  return axis === TERRAFORM ? { terraform: release } : { providers: { [axis]: release } };
}

export function goToRelease(axis: string, release: string): void {
  const scenario = currentScenario();
  askQuickly((api) => api.triaging.withReleases(scenario, picksFor(axis, release))).then(
    (moved) => scenario === currentScenario() && changeScenario(moved, `Now on ${releaseLabel(axis)} ${release}.`),
    reportFailure("The release could not be changed."),
  );
}
