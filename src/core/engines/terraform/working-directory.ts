import type { Work } from "../../base/index.ts";
import type { Configuration } from "../../config/index.ts";

/** Lists what a plan assumes because part of the project is elsewhere: in a registry, or in a remote backend. */
export function noteWorkingDirectory(
  { root, assumptions }: Configuration,
  state: string | undefined,
  work: Work,
): void {
  for (const assumption of assumptions) work.assume(assumption);
  const { backend } = root.module;
  if (!backend || backend.type === "local" || state?.trim()) return;
  const place = backend.type === "cloud" ? "the cloud block's workspace" : `the ${backend.type} backend`;
  const text = `The state is kept in ${place}, which whyplan cannot read, so this plan starts from nothing and creates everything. Give it the output of "terraform state pull" as the state.`;
  work.assume({ id: "backend", text, range: backend.range });
}
