import {
  load,
  openSession,
  type Link,
  type Loader,
  type Scenario,
  type Session,
  type StepName,
} from "../core/internal.ts";
import { rankedFindings } from "../core/triage/index.ts";
import { explainedOf, type Explained } from "./explained.ts";
import { expressionsAbout, firstEvaluated } from "./expressions.ts";
import { appliedOf, detailsOf, nextPlanOf, planJsonOf, type Applied } from "./outputs.ts";
import { OPTIONS, plannedOf, type Planned } from "./planned.ts";
import type { Printout } from "./printout.ts";
import { storyFor, successorOf, typedInConsole, type Told } from "./stories.ts";

/** The worker's first answers about a link. They are plain data. */
export interface Opening {
  readonly planned: Planned;
  readonly explained: Explained;
  readonly story?: Told;
  /** The expression that the story is about. */
  readonly expression?: StepName;
  /** The output of the tab that the link opens on, if that is not the plan. */
  readonly tab?: {
    readonly apply?: Applied;
    readonly next?: Printout | "failed";
    readonly json?: Printout;
    readonly details?: Printout;
  };
}

/** An embed that is given this needs no worker until its reader does more than step. */
export async function openingOf({ scenario, step, view }: Link, loader: Loader): Promise<Opening> {
  const typed = step && typedInConsole(step);
  const session = openSession(scenario, await load(scenario, loader, { expression: typed }), OPTIONS);
  const findings =
    scenario.reported === undefined ? session.explain().findings : await rankedFindings(session, scenario, loader);
  const story = (step && storyFor(step, session, findings)) ?? successorOf(step, session, findings);
  return {
    planned: plannedOf(session, scenario),
    explained: explainedOf(session, findings),
    story,
    expression: story && !story.expression ? firstEvaluated(expressionsAbout(story), session) : undefined,
    tab: tabOf(view, session, scenario),
  };
}

function tabOf(view: string | undefined, session: Session, scenario: Scenario): Opening["tab"] {
  if (view === "apply") return { apply: appliedOf(session, scenario) };
  if (view === "next") return { next: nextPlanOf(session, scenario) };
  if (view === "json") return { json: planJsonOf(session) };
  return view === "details" ? { details: detailsOf(session) } : undefined;
}
