import { joinLines, load, openSession, STATE_FILE, type Loader, type Scenario } from "../core/internal.ts";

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
  const session = openSession(first, await load(first, loader));
  const applied = session.apply();
  if (!applied || applied.failed)
    return { problem: `The earlier version cannot be applied.\n${joinLines((applied ?? session.plan()).lines)}` };
  return { scenario: { ...scenario, files: { ...scenario.files, [STATE_FILE]: applied.state } } };
}
