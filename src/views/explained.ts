import type { Cause, Explanation, Finding, ReportFinding, Session } from "../core/internal.ts";

/** The steps are left behind, and fetched for the one story that is shown. */
export type FindingHeading = Omit<ReportFinding, "steps">;
export type CauseHeading = Omit<Cause, "steps">;

export interface Explained extends Omit<Explanation, "findings" | "causes"> {
  readonly findings: readonly FindingHeading[];
  readonly causes: readonly CauseHeading[];
}

/** A longer list is no way to find anything: a click on the plan's line is. */
const MOST_STORIES = 200;

/** Steps may be drawn only when they are read, so they are not read here. */
function withoutSteps<Whole extends Finding>(whole: Whole): Omit<Whole, "steps"> {
  const keys = Object.keys(whole).filter((key) => key !== "steps") as (keyof Whole)[];
  return Object.fromEntries(keys.map((key) => [key, whole[key]])) as Omit<Whole, "steps">;
}

export function explainedOf(session: Session, found: readonly Finding[]): Explained {
  const { stories, causes, ...rest } = session.explain();
  return {
    ...rest,
    stories: stories.slice(0, MOST_STORIES),
    findings: found.map(withoutSteps),
    causes: causes.map(withoutSteps),
  };
}
