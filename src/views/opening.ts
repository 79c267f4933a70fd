import { load, openSession, type LinkStep, type Loader, type Scenario } from "../core/internal.ts";
import { rankedFindings } from "../core/triage/index.ts";
import { explainedOf, type Explained } from "./explained.ts";
import { OPTIONS, plannedOf, type Planned } from "./planned.ts";
import { storyFor, successorOf, type Told } from "./stories.ts";

/** The worker's first three answers about a scenario. They are plain data. */
export interface Opening {
  readonly planned: Planned;
  readonly explained: Explained;
  readonly story: Told | undefined;
}

/** An embed that is given this needs no worker until its reader does more than step. */
export async function openingOf(scenario: Scenario, step: LinkStep | undefined, loader: Loader): Promise<Opening> {
  const session = openSession(scenario, await load(scenario, loader), OPTIONS);
  const findings =
    scenario.reported === undefined ? session.explain().findings : await rankedFindings(session, scenario, loader);
  return {
    planned: plannedOf(session, scenario),
    explained: explainedOf(session, findings),
    story: (step && storyFor(step, session, findings)) ?? successorOf(step, session, findings),
  };
}
