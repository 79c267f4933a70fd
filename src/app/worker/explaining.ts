import type { Cause, Explanation, Finding, Hover, Line, Session, StepName, Story } from "../../core/internal.ts";
import { current } from "./current.ts";
import { loader } from "./loader.ts";

/** The steps are left behind, and fetched for the one story that is shown. */
export type FindingHeading = Omit<Finding, "steps">;
export type CauseHeading = Omit<Cause, "steps">;

export interface Explained extends Omit<Explanation, "findings" | "causes"> {
  readonly findings: readonly FindingHeading[];
  readonly causes: readonly CauseHeading[];
}

/** What the steps are about: a story by its name, or a line of a plan. */
export type Subject = StepName | { readonly line: Line; readonly which: "plan" | "next" };

export interface Told extends Story {
  /** The line of the plan that prints its argument, unless the story was reached from a line. */
  readonly line?: number;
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

export async function explain(): Promise<Explained> {
  const { session, found } = await findings();
  const { stories, causes, ...rest } = session.explain();
  return {
    ...rest,
    stories: stories.slice(0, MOST_STORIES),
    findings: found.map(({ steps: _steps, ...heading }) => heading),
    causes: causes.map(({ steps: _steps, ...heading }) => heading),
  };
}

export async function tell(subject: Subject | undefined): Promise<Told | undefined> {
  const { session, found } = await findings();
  const story = storyOf(subject, session, found);
  if (!story?.address || (subject && "line" in subject)) return story;
  const [name] = story.attribute.split(/[.[]/);
  const line = session.plan().lines.findIndex(({ address, path }) => address === story.address && path?.[0] === name);
  return line === -1 ? story : { ...story, line };
}

/** When an edit ends a story, the one about the same argument takes over, and failing that the first finding. */
function storyOf(subject: Subject | undefined, session: Session, found: readonly Finding[]): Story | undefined {
  if (!subject) return found[0];
  if ("line" in subject) return session.why(subject.line, subject.which) ?? found[0];
  const isAbout = ({ address, attribute }: StepName): boolean =>
    address === subject.address && attribute === subject.attribute;
  const named =
    found.find((finding) => finding.kind === subject.kind && isAbout(finding)) ??
    session.story(subject) ??
    whyNamed(session, subject);
  if (named) return named;
  const successor = session.explain().stories.find(isAbout);
  return found.find(isAbout) ?? (successor && session.story(successor)) ?? found[0];
}

/** A link names the story of a line like any other, though only the line leads to it. */
function whyNamed(session: Session, { kind, address, attribute }: StepName): Story | undefined {
  if (kind !== "why") return undefined;
  for (const which of ["plan", "next"] as const) {
    const { lines } = which === "plan" ? session.plan() : session.nextPlan();
    for (const line of lines) {
      const story = line.address === address ? session.why(line, which) : undefined;
      if (story?.attribute === attribute) return story;
    }
  }
  return undefined;
}

export async function why(line: Line, which: "plan" | "next"): Promise<Story | undefined> {
  return (await current().explainer()).why(line, which);
}

export async function hover(file: string, offset: number): Promise<Hover | undefined> {
  return (await current().explainer()).hover(file, offset);
}
