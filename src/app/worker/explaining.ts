import type { Cause, Explanation, Finding, Hover, ReportFinding, Session } from "../../core/internal.ts";
import { current, sessionFor } from "./current.ts";
import { loader } from "./loader.ts";
import { storyFor, successorOf, type StoryRequest, type Told } from "./stories.ts";

/** The steps are left behind, and fetched for the one story that is shown. */
export type FindingHeading = Omit<ReportFinding, "steps">;
export type CauseHeading = Omit<Cause, "steps">;

export interface Explained extends Omit<Explanation, "findings" | "causes"> {
  readonly findings: readonly FindingHeading[];
  readonly causes: readonly CauseHeading[];
}

/** A longer list is no way to find anything: a click on the plan's line is. */
const MOST_STORIES = 200;

const ranked = new WeakMap<Session, readonly Finding[]>();

/** A report has findings of its own, and decides their order. */
async function findings(): Promise<{ session: Session; found: readonly Finding[] }> {
  const { scenario, explainer } = current();
  const session = await explainer();
  if (scenario.reported === undefined) return { session, found: session.explain().findings };
  const { rankedFindings } = await import("./triaging.ts");
  if (!ranked.has(session)) ranked.set(session, await rankedFindings(session, scenario, loader));
  return { session, found: ranked.get(session)! };
}

/** Steps may be drawn only when they are read, so they are not read here. */
function withoutSteps<Whole extends Finding>(whole: Whole): Omit<Whole, "steps"> {
  const keys = Object.keys(whole).filter((key) => key !== "steps") as (keyof Whole)[];
  return Object.fromEntries(keys.map((key) => [key, whole[key]])) as Omit<Whole, "steps">;
}

export async function explain(): Promise<Explained> {
  const { session, found } = await findings();
  const { stories, causes, ...rest } = session.explain();
  return {
    ...rest,
    stories: stories.slice(0, MOST_STORIES),
    findings: found.map(withoutSteps),
    causes: causes.map(withoutSteps),
  };
}

/** The story that was asked for, if there is one. */
export async function tell(request: StoryRequest): Promise<Told | undefined> {
  // What is typed in the console may call for function libraries that the scenario does not.
  if ("kind" in request && request.kind === "expression" && request.address === "console")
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
