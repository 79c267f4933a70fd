import { hasCode, type Loader, type Scenario, type Session } from "../../session/index.ts";
import { symptomOf } from "../fixes/check.ts";
import { readReport } from "../read-report.ts";
import type { Repair, ReportFinding } from "../results.ts";
import { errorsOf, opened } from "../simulation.ts";
import { readPosts } from "./posts.ts";
import { rankFindings } from "./rank.ts";

/** A report as it was read, beside a version of it from which the user has removed what was reported. */
export interface Experiment {
  readonly scenario: Scenario;
  readonly session: Session;
  /** The finding that explains the report, and that the user's version no longer has. */
  readonly finding: ReportFinding;
  /** One sentence on what became of it. */
  readonly summary: string;
}

/**
 * Trying a fix must not spoil the answer to the report. Nothing is kept for that: the report is read again. Undefined
 * while the scenario still has the finding, since an edit that keeps it, such as minimising, improves the answer.
 */
export async function experimentIn(
  current: Scenario,
  loader: Loader,
  repairs: readonly Repair[] = [],
  tried?: Session,
): Promise<Experiment | undefined> {
  if (current.reported === undefined || !hasCode(current)) return undefined;
  const undone = repairs.flatMap(({ id, undone: isUndone }) => (isUndone ? id : []));
  const { scenario } = await readReport(current.reported, loader, { undone });
  if (!hasCode(scenario)) return undefined;
  const session = await opened(scenario, loader);
  const [finding] = rankFindings(session, scenario, await readPosts(scenario, loader)).findings;
  const shows = finding && symptomOf(finding, session);
  tried ??= await opened(current, loader);
  if (!shows || shows(tried)) return undefined;
  const known = new Set(errorsOf(session).map(({ title }) => title));
  const stop = errorsOf(tried).find(({ title }) => !known.has(title));
  const summary = stop
    ? `With your changes the simulation stops at "${stop.title}", so it cannot tell whether they remove what was reported.`
    : `Your changes remove what was reported: ${finding.title}.`;
  return { scenario, session, finding, summary };
}

/** The findings that the page lists. Once the user's edits have removed what was reported, the report adds none. */
export async function rankedFindings(session: Session, scenario: Scenario, loader: Loader): Promise<ReportFinding[]> {
  const { findings, aside } = rankFindings(session, scenario, await readPosts(scenario, loader));
  const all = [...findings, ...aside];
  const isRemoved =
    all.some(({ basis }) => basis === "reported") && (await experimentIn(scenario, loader, [], session));
  return isRemoved ? all.filter(({ basis }) => basis === "simulated") : all;
}
