import { joinLines, load, PlanSession, STATE_FILE, type Loader, type Scenario } from "../core/internal.ts";

/** Applies without a trace, so an embed needs no more code for it than for a plan. */
class Applying extends PlanSession {
  state(): string | undefined {
    const { outcome } = this.nextPlan();
    return outcome === "errors" || outcome === "refused" ? undefined : this.plain().afterApply().applied?.state;
  }
}

/**
 * The scenario with the state that applying an earlier version of it leaves. `earlier` holds only the files that
 * differed, and an empty text stands for a file that did not exist yet.
 */
export async function withEarlierState(
  scenario: Scenario,
  earlier: Scenario["files"],
  loader: Loader,
): Promise<{ readonly scenario: Scenario } | { readonly problem: string }> {
  const { terraform, providers, variables, workspace, cloud, schemas, standIns } = scenario;
  const files = Object.fromEntries(Object.entries({ ...scenario.files, ...earlier }).filter(([, text]) => text !== ""));
  const first = { files, terraform, providers, variables, workspace, cloud, schemas, standIns };
  const session = new Applying(first, await load(first, loader, { lean: true }));
  const state = session.state();
  if (state === undefined)
    return { problem: `The earlier version cannot be applied.\n${joinLines(session.nextPlan().lines).trim()}` };
  return { scenario: { ...scenario, files: { ...scenario.files, [STATE_FILE]: state } } };
}
