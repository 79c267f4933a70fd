import { groupBy } from "../../base/index.ts";
import { findingsInChanges, type Finding } from "../../explain/index.ts";
import { filesOf, hasCode, type Loader, type Scenario, type Session } from "../../session/index.ts";
import { partAt, type Value } from "../../values/index.ts";
import type { Output } from "../../plans/text/index.ts";
import { localAddress, topAttribute } from "../simulation.ts";
import { findingInError, findingInLoss } from "./error-findings.ts";
import { FindingSet } from "./finding-set.ts";
import { findingsInActions } from "./plan-findings.ts";
import { readPosts, type Post } from "./posts.ts";
import { repairTest } from "./repaired.ts";

function findingsIn({ errors, plans, losses }: Output): Finding[] {
  return [
    ...errors.flatMap((error) => findingInError(error) ?? []),
    ...plans
      .map(({ resources, byPosition, applied }) => ({ changes: resources, byPosition, applied: applied?.resources }))
      .flatMap((plan) => [...findingsInChanges(plan), ...findingsInActions(plan)]),
    ...losses.map(findingInLoss),
  ];
}

/** A long plan can show one finding on thousands of resources, and the first few tell the story. */
const MOST_FROM_OUTPUT = 100;

/** A post, made ready to be asked about many findings. */
interface Witness {
  readonly findings: readonly Finding[];
  readonly shown: FindingSet;
  /** What its plans print for a finding's attribute. */
  readonly printed: (finding: Finding) => Value[];
  /** Its text in lower case, without assignments, spaces and underscores. */
  readonly words: string;
}

function witnessOf({ output, text }: Post): Witness {
  const findings = findingsIn(output);
  const changes = output.plans.flatMap((plan) => plan.resources);
  const byAddress = groupBy(changes, ({ address }) => localAddress(address));
  return {
    findings,
    shown: new FindingSet(findings),
    printed: ({ address, attribute }) =>
      byAddress.get(localAddress(address))?.flatMap(({ after }) => partAt(after, topAttribute(attribute)) ?? []) ?? [],
    words: text.toLowerCase().replaceAll(/^\s*[\w-]+\s*=.*$|[_ ]/gm, ""),
  };
}

/**
 * The simulation's findings and those that the reported output shows by itself, the one that best explains the report
 * first. A finding that involves something a repair added is kept only if the report's own output shows it too.
 */
export async function rankedFindings(session: Session, scenario: Scenario, loader: Loader): Promise<Finding[]> {
  return rankFindings(session, scenario, await readPosts(scenario, loader));
}

/** `rankedFindings`, for where the posts have been read. */
export function rankFindings(session: Session, scenario: Scenario, posts: readonly Post[]): Finding[] {
  const witnesses = posts.map(witnessOf);
  const isShown = (finding: Finding): boolean =>
    witnesses.some(
      ({ shown, printed }) =>
        shown.has(finding) ||
        (finding.kind === "unknown-dynamic-block" && printed(finding).some(({ kind }) => kind === "unknown")),
    );
  const restsOnRepair = repairTest(filesOf(scenario));
  const simulated = hasCode(scenario)
    ? session.explain().findings.filter((finding) => isShown(finding) || !restsOnRepair(finding))
    : [];
  const known = new FindingSet(simulated);
  const reported: Finding[] = [];
  for (const finding of witnesses.flatMap(({ findings }) => findings)) {
    if (reported.length === MOST_FROM_OUTPUT) break;
    if (known.has(finding)) continue;
    known.add(finding);
    reported.push(finding);
  }

  // Later posts are often about something else, so they count for little.
  const bestScore = (finding: Finding): number =>
    Math.max(0, ...witnesses.map((witness, index) => score(finding, witness) / (index === 0 ? 1 : 8)));
  return [...simulated, ...reported]
    .map((finding) => ({ finding, best: bestScore(finding) }))
    .toSorted((a, b) => b.best - a.best)
    .map(({ finding }) => finding);
}

/** How well a finding explains one post: its output shows it, its plan touches it, or its words name it. */
function score(finding: Finding, { shown, printed, words }: Witness): number {
  const attribute = topAttribute(finding.attribute);
  return (
    (shown.has(finding) ? (finding.shows === "error" ? 6 : 4) : 0) +
    (printed(finding).length > 0 ? 2 : 0) +
    (attribute && words.includes(attribute.replaceAll("_", "")) ? 1 : 0)
  );
}
