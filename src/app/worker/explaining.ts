import type { Finding, Hover, Session } from "../../core/internal.ts";
import { current, sessionFor } from "./current.ts";
import { explainedOf, type Explained } from "../../views/explained.ts";
import { loader } from "./loader.ts";
import { storyFor, successorOf, typedInConsole, type StoryRequest, type Told } from "../../views/stories.ts";

const ranked = new WeakMap<Session, readonly Finding[]>();

/** A report has findings of its own, and decides their order. */
async function findings(): Promise<{ session: Session; found: readonly Finding[] }> {
  const { scenario, explainer } = current();
  const session = await explainer();
  if (scenario.reported === undefined) return { session, found: session.explain().findings };
  const { rankedFindings } = await import("./ranking.ts");
  if (!ranked.has(session)) ranked.set(session, await rankedFindings(session, scenario, loader));
  return { session, found: ranked.get(session)! };
}

export async function explain(): Promise<Explained> {
  const { session, found } = await findings();
  return explainedOf(session, found);
}

/** The story that was asked for, if there is one. */
export async function tell(request: StoryRequest): Promise<Told | undefined> {
  if ("kind" in request && typedInConsole(request) !== undefined)
    return (await sessionFor(current().scenario, request.attribute)).story(request);
  const { session, found } = await findings();
  return storyFor(request, session, found);
}

/** The story to show after an edit, or when work is opened. */
export async function retell(request: StoryRequest | undefined): Promise<Told | undefined> {
  const { session, found } = await findings();
  return (request && (await tell(request))) ?? successorOf(request, session, found);
}

export async function hover(file: string, offset: number): Promise<Hover | undefined> {
  return (await current().explainer()).hover(file, offset);
}
