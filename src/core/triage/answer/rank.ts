import { findingsInChanges, type Finding } from "../../explain/index.ts";
import { filesOf, hasCode, type Loader, type Scenario, type Session } from "../../simulate/index.ts";
import { partAt, type Value } from "../../values/index.ts";
import type { Output } from "../output/output.ts";
import { localAddress, topAttribute } from "../simulation.ts";
import { findingInError, findingInLoss } from "./error-findings.ts";
import { findingsInActions } from "./plan-findings.ts";
import { readPosts, type Post } from "./posts.ts";
import { repairTest } from "./repaired.ts";

function findingsIn({ errors, plans, losses }: Output): Finding[] {
  return [
    ...errors.flatMap((error) => findingInError(error) ?? []),
    ...plans.flatMap((plan) => [...findingsInChanges(plan), ...findingsInActions(plan)]),
    ...losses.map(findingInLoss),
  ];
}

/** Kinds of which a resource has one, whichever of its attributes shows it. */
const WHOLE_RESOURCE = new Set(["unknown-count", "index-shift", "deferred-read"]);

/** An error does not always name its resource, or names the local or module argument that leads to it. */
function isSame(a: Finding, b: Finding): boolean {
  const agree = (left: string, right: string): boolean => left === right || left === "" || right === "";
  const isIndirect = [a, b].some(({ basis, address }) => basis === "reported" && address === "");
  return (
    a.kind === b.kind &&
    agree(localAddress(a.address), localAddress(b.address)) &&
    (isIndirect || WHOLE_RESOURCE.has(a.kind) || agree(topAttribute(a.attribute), topAttribute(b.attribute)))
  );
}

/**
 * The simulation's findings and those that the reported output shows by itself, the one that best explains the report
 * first. A finding that involves something a repair added is kept only if the report's own output shows it too.
 */
export async function rankedFindings(session: Session, scenario: Scenario, loader: Loader): Promise<Finding[]> {
  const posts = await readPosts(scenario, loader);
  const shown = posts.map(({ output }) => findingsIn(output));
  const isShown = (finding: Finding): boolean =>
    shown.flat().some((other) => isSame(finding, other)) ||
    (finding.kind === "unknown-dynamic-block" &&
      posts.some(({ output }) => printed(finding, output).some(({ kind }) => kind === "unknown")));
  const restsOnRepair = repairTest(filesOf(scenario));
  const findings = hasCode(scenario)
    ? session.explain().findings.filter((finding) => isShown(finding) || !restsOnRepair(finding))
    : [];
  for (const finding of shown.flat()) if (!findings.some((other) => isSame(finding, other))) findings.push(finding);

  const scores = new Map(
    findings.map((finding) => [
      finding,
      Math.max(0, ...posts.map((post, index) => score(finding, post, shown[index]!) / (index === 0 ? 1 : 8))),
    ]),
  );
  return findings.toSorted((a, b) => scores.get(b)! - scores.get(a)!);
}

/** What the reported plans print for a finding's attribute. */
function printed({ address, attribute }: Finding, { plans }: Output): Value[] {
  const changes = plans
    .flatMap((plan) => plan.changes)
    .filter((change) => localAddress(change.address) === localAddress(address));
  return changes.flatMap(({ after }) => partAt(after, topAttribute(attribute)) ?? []);
}

/** How well a finding explains one post: its output shows it, its plan touches it, or its words name it. */
function score(finding: Finding, { output, text }: Post, shown: readonly Finding[]): number {
  const attribute = topAttribute(finding.attribute);
  const touches = printed(finding, output).length > 0;
  const words = text.toLowerCase().replaceAll(/^\s*[\w-]+\s*=.*$|[_ ]/gm, "");
  const isShown = shown.some((other) => isSame(finding, other));
  return (
    (isShown ? (finding.shows === "error" ? 6 : 4) : 0) +
    (touches ? 2 : 0) +
    (attribute && words.includes(attribute.replaceAll("_", "")) ? 1 : 0)
  );
}
