import type { Explanation, Finding, Hover, Line, Session, StepName, Story } from "../../core/index.ts";
import { current } from "./current.ts";
import { loader } from "./loader.ts";

/** The steps are left behind, and fetched for the one story that is shown. */
export type FindingHeading = Omit<Finding, "steps">;

export interface Explained extends Omit<Explanation, "findings"> {
  readonly findings: readonly FindingHeading[];
}

/** What the steps are about: a story by its name, or a line of a plan. */
export type Subject = StepName | { readonly line: Line; readonly which: "plan" | "next" };

const ranked = new WeakMap<Session, readonly Finding[]>();

/** A report has findings of its own, and decides their order. */
async function findings(): Promise<{ session: Session; found: readonly Finding[] }> {
  const { scenario, explainer } = current();
  const session = await explainer();
  if (scenario.reported === undefined) return { session, found: session.explain().findings };
  const { rankedFindings } = await import("../../core/triage/index.ts");
  if (!ranked.has(session)) ranked.set(session, await rankedFindings(session, scenario, loader));
  return { session, found: ranked.get(session)! };
}

export async function explain(): Promise<Explained> {
  const { session, found } = await findings();
  return { ...session.explain(), findings: found.map(({ steps: _steps, ...heading }) => heading) };
}

/** When an edit ends a story, the one about the same argument takes over, and failing that the first finding. */
export async function tell(subject: Subject | undefined): Promise<Story | undefined> {
  const { session, found } = await findings();
  if (!subject) return found[0];
  if ("line" in subject) return session.why(subject.line, subject.which) ?? found[0];
  const isAbout = ({ address, attribute }: StepName): boolean =>
    address === subject.address && attribute === subject.attribute;
  const named = found.find((finding) => finding.kind === subject.kind && isAbout(finding)) ?? session.story(subject);
  if (named) return named;
  const successor = session.explain().stories.find(isAbout);
  return found.find(isAbout) ?? (successor && session.story(successor)) ?? found[0];
}

export async function why(line: Line, which: "plan" | "next"): Promise<Story | undefined> {
  return (await current().explainer()).why(line, which);
}

export async function hover(file: string, offset: number): Promise<Hover | undefined> {
  return (await current().explainer()).hover(file, offset);
}
